import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults, layoutFaults } from "./support/audits.js";
import { read, ready, stage, waitForIdle } from "./support/figure.js";
import { press } from "./support/input.js";
import { PHONE } from "./support/samples.js";
import { site } from "./support/suite.js";

const CALM = { reducedMotion: "reduce" };
const tiles = (attributes) => `<cubelab-tiles ${attributes}></cubelab-tiles>`;
const rated = (page, text) => page.getByRole("button", { name: new RegExp(`^Slide \\w+: ${text}`) });
const total = async (page) => (await read(page, "board")).flat().reduce((sum, tile) => sum + tile);

async function study(page, tool) {
  await press(page, "Options");
  await press(page, tool);
}

/** Goes round the four directions, which is poor play. */
const playBadly = (page, moves) =>
  page.evaluate((moves) => {
    for (let turn = 0; turn < moves; turn++) window.figure.move(["left", "down", "right", "up"][turn % 4]);
  }, moves);

test("a small board is solved at once, and then rates every position for points or for the goal", async () => {
  const page = await site.mount(tiles(`size="3x2" seed="4"`), CALM);
  await study(page, "Perfect play");
  const sheet = page.getByRole("group", { name: "Perfect play" });
  await sheet.getByText("21,752").waitFor();
  assert.match(await sheet.innerText(), /480\.3\s+Largest total\s+252[^]*64\s+93\.9%\s+128\s+5\.7%/);
  for (const key of "asd") await stage(page).press(key);
  await ready(page);
  assert.ok((await rated(page, "4\\d\\d\\.\\d points to expect").count()) > 0);
  await press(page, "The next goal");
  await rated(page, "9\\d\\.\\d% chance of 64").first().waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await sheet.count(), 0);
  await stage(page).press("z");
  await rated(page, "9\\d\\.\\d% chance of 64").first().waitFor();
});

test("Auto is perfect: where every new tile is a 1, it gets the best score that there is", async () => {
  const page = await site.mount(tiles(`game="3-smooth" size="2" speed="16" style="width:280px;height:360px"`), CALM);
  await press(page, "Auto");
  await page.getByText("No moves left").waitFor();
  assert.equal(await read(page, "score"), 809);
});

test("a larger board is solved on request, with progress and Cancel, and a phone refuses 3×3", async () => {
  const page = await site.mount(tiles(`size="3" seed="4"`), CALM);
  await study(page, "Perfect play");
  await press(page, "Solve this board");
  await page.getByText(/[1-9][\d,]+ positions…/).waitFor();
  await press(page, "Cancel");
  await ready(page);
  await press(page, "Hint");
  await rated(page, "ranks 1st").waitFor();

  const phone = await site.mount(tiles(`size="3"`), PHONE);
  await study(phone, "Perfect play");
  await press(phone, "Solve this board");
  await phone.getByText("4x2 would fit").waitFor();
});

test("a position on 3×3 that is near its end is solved from there, and stays solved after another game", async () => {
  const page = await site.mount(tiles(`board="1024,512,256/128,64,32/0,2,2"`), CALM);
  await study(page, "Perfect play");
  await press(page, "Solve this board");
  await rated(page, "[\\d.]+ points to expect").first().waitFor();
  const labels = () => page.locator(".direction").allInnerTexts();
  const before = await labels();
  for (const mode of ["Abstract", "Play"]) await press(page, mode);
  await ready(page);
  assert.deepEqual(await labels(), before);
});

test("the graph of 2×2 follows the board, and a press on a position puts it there", async () => {
  const page = await site.mount(tiles(`size="2" seed="4"`), CALM);
  await study(page, "Perfect play");
  await press(page, "Show the whole game");
  const [nodes, current] = [page.locator(".graph button"), page.locator(".graph [aria-current=true]")];
  const sorted = (tiles) => tiles.map(Number).filter(Boolean).sort();
  const isFollowing = async () =>
    assert.deepEqual(
      sorted(await current.locator(".chip").allInnerTexts()),
      sorted((await read(page, "board")).flat()),
    );
  await current.waitFor();
  assert.equal(await nodes.count(), 110);
  for (const key of "asdw") await stage(page).press(key);
  await isFollowing();
  const own = await read(page, "board");
  await press(page, "32 16 8 4, as 32,16 over 8,4");
  assert.deepEqual((await read(page, "board")).flat(), [32, 16, 8, 4]);
  await isFollowing();
  assert.ok(await page.getByText("The game ends here.").isVisible());
  await press(page, "Deal instead");
  assert.deepEqual(await read(page, "board"), own);
});

test("Maximum sets what sliding reaches beside the bound, and replays a game that gets there", async () => {
  const page = await site.mount(tiles(`mode="maximum" game="3-smooth" cells="4"`), CALM);
  await page.getByText("Sliding on 2 × 2 can reach 104, short of the theorem's 185.").waitFor();
  await press(page, "Replay a game that reaches it");
  await page.getByRole("slider", { name: "Timeline" }).press("End");
  assert.equal(await total(page), 104);
  await press(page, "Back to my game");
  await page.getByText("can reach 104").waitFor();
  await page.getByRole("combobox", { name: "Game" }).selectOption({ label: "Fibonacci" });
  await page.getByRole("slider", { name: "Cells" }).fill("6");
  await page.getByText("Sliding on 3 × 2 can reach 232, which meets the theorem's bound.").waitFor();
});

test("a position is set up by taps or keys, outlasts a reload, and is played on and shared", async () => {
  const page = await site.mount(tiles(`size="2" seed="4"`), { ...PHONE, ...CALM });
  await study(page, "Set up");
  await press(page, "Clear");
  const tapTopLeft = async () => {
    await waitForIdle(page);
    const { x, y, width, height } = await stage(page).boundingBox();
    await page.touchscreen.tap(x + width / 2 - 25, y + height / 2 - 25);
  };
  await press(page, "Tile 8");
  for (const expected of [8, 0, 8]) {
    await tapTopLeft();
    assert.deepEqual((await read(page, "board")).flat(), [expected, 0, 0, 0]);
  }
  for (const key of ["ArrowRight", "ArrowRight", "Space"]) await stage(page).press(key);
  await page.reload();
  assert.deepEqual((await read(page, "board")).flat(), [8, 8, 0, 0]);
  await stage(page).press("ArrowLeft");
  const [board, { start }] = [await read(page, "board"), await read(page, "state")];
  assert.equal(board[0][0], 16);
  assert.deepEqual(await read(await site.newPage(tiles(`start="${start}"`)), "board"), board);
});

test("a review marks the mistakes, leads to each with the better move, and plays on from there", async () => {
  for (const [size, basis] of [
    ["3x2", /grades are exact/],
    ["4", /player's estimate/],
  ]) {
    const page = await site.mount(tiles(`size="${size}" seed="4"`), CALM);
    await playBadly(page, 900);
    const last = await read(page, "board");
    await press(page, "Review");
    await ready(page);
    const text = await page.getByRole("group", { name: "Review" }).innerText();
    const [accuracy, blunders, mistakes] = /(\d+)% accuracy\s+(\d+) blunders?\s+(\d+) mistake/.exec(text).slice(1);
    assert.match(text, basis);
    assert.ok(accuracy > 20 && accuracy < 85 && blunders > 0, text);
    assert.equal(await page.locator(".review-chart circle").count(), +blunders + +mistakes);

    const mark = await page.locator(".review-chart .blunder").last().boundingBox();
    await page.mouse.click(mark.x + mark.width / 2, mark.y + mark.height / 2);
    assert.match(await page.locator(".verdict").innerText(), /blunder\s+\w+ was better/);
    await page.locator(".blunders button").first().click();
    const [before, better] = [
      await read(page, "board"),
      /(\w+) was better/.exec(await page.locator(".hint").innerText())[1],
    ];
    const step = await read(page, "step");
    await press(page, "Play from here");
    await page.reload();
    assert.deepEqual(await read(page, "board"), before);
    await stage(page).press(`Arrow${better}`);
    assert.notDeepEqual(await read(page, "board"), before);
    // Past the start of the new game lies the end of the old one.
    await page.evaluate((moves) => {
      while (moves-- > 0) window.figure.undo();
    }, step + 2);
    assert.deepEqual(await read(page, "board"), last);
  }
});

test("playing on from someone else's replay leaves the reader's own game alone", async () => {
  const sender = await site.mount(tiles(`size="3x2" seed="4"`), CALM);
  await playBadly(sender, 40);
  const { start } = await read(sender, "state");
  const page = await site.mount(tiles(`seed="4" replay="${start}"`), CALM);
  await press(page, "Review");
  await press(page, "Next mistake");
  const before = await read(page, "board");
  await press(page, "Play from here");
  assert.deepEqual(await read(page, "board"), before);
  await playBadly(page, 2);
  assert.notDeepEqual(await read(page, "board"), before);
  assert.equal(await page.getByRole("option", { name: /^2048, (shared|at)/ }).count(), 1);
  await press(page, "Back to my game");
  await ready(page);
  assert.equal(await page.getByRole("option", { name: /^2048, at/ }).count(), 1);
});

test("each sheet passes axe and fits a narrow phone", async () => {
  const page = await site.mount(tiles(`size="2" seed="4"`), {
    ...PHONE,
    ...CALM,
    viewport: { width: 320, height: 700 },
  });
  await playBadly(page, 40);
  for (const steps of [["Set up"], ["Perfect play"], ["Perfect play", "Show the whole game"], ["Review"]]) {
    for (const name of ["Options", ...steps]) await press(page, name);
    await ready(page);
    assert.deepEqual([await accessibilityFaults(page), await layoutFaults(page)], [[], []], String(steps));
  }
});

test("the network is fetched only for a hint in standard 2048", async () => {
  const page = await site.newPage(tiles(`game="987"`), CALM);
  const hasNetwork = () => page.evaluate(() => performance.getEntries().some(({ name }) => name.includes("expert_bg")));
  for (const [label, isFetched] of [
    ["987", false],
    ["2048", true],
  ]) {
    await page.getByRole("combobox", { name: "Game" }).selectOption({ label });
    assert.equal(await hasNetwork(), false);
    await press(page, "Hint");
    await rated(page, "ranks 1st").waitFor();
    assert.equal(await hasNetwork(), isFetched);
  }
});
