import assert from "node:assert/strict";
import { test } from "node:test";
import { alertText, read, setAttributes, stage, waitForIdle } from "./support/figure.js";
import { manualClock, setTime } from "./support/init-scripts.js";
import { press, touch } from "./support/input.js";
import { screenshot } from "./support/pixels.js";
import { NARROW, PHONE } from "./support/samples.js";
import { site } from "./support/suite.js";

const SEEDED = `<cubelab-tiles game="2048" seed="4" style="width:460px;max-width:100%"></cubelab-tiles>`;
const BOARD = [
  [0, 0, 0, 0],
  [0, 0, 2, 2],
  [0, 0, 0, 0],
  [0, 0, 0, 0],
];
const tiles = (board) => board.flat().filter(Boolean).sort();

/** The distance between the cells of a 4×4 board that is drawn in `box`. */
const pitchOf = (box) => (Math.min(box.width, box.height) - 16) / 4.11;
const isNear = (a, b) => a.every((channel, index) => Math.abs(channel - b[index]) < 4);

/** The colour drawn in each cell of a 4×4 board, beside its number. */
async function cellColours(page) {
  const [box, picture] = [await stage(page).boundingBox(), await screenshot(page)];
  const pitch = pitchOf(box);
  const place = (row, column) => ({
    x: box.x + box.width / 2 + (column - 1.5) * pitch,
    y: box.y + box.height / 2 + (row - 1.8) * pitch,
  });
  return [0, 1, 2, 3].map((row) => [0, 1, 2, 3].map((column) => picture.at(place(row, column))));
}

test("a seed always deals the same game, a key merges two tiles, and the board is drawn as it stands", async () => {
  const page = await site.mount(SEEDED);
  assert.deepEqual(await read(page, "board"), BOARD);
  await stage(page).click();
  await page.keyboard.press("ArrowLeft");
  await waitForIdle(page);
  const board = await read(page, "board");
  assert.equal(board[1][0], 4);
  assert.equal(tiles(board).length, 2);
  assert.equal(await read(page, "score"), 4);
  assert.equal(await page.getByRole("definition").first().innerText(), "4");

  const colours = (await cellColours(page)).flat();
  const drawn = { 0: [214, 208, 195], 2: [253, 250, 238], 4: [253, 232, 187] };
  board.flat().forEach((value, cell) => assert.ok(isNear(colours[cell], drawn[value]), `${cell}: ${colours[cell]}`));
});

test("in both themes heat rises steadily to the largest tile, and each chip has its tile's colour", async () => {
  for (const [colorScheme, sign] of [
    ["light", -1],
    ["dark", 1],
  ]) {
    // The greedy board for this total has every tile from 8192 down to 2.
    const page = await site.mount(
      `<cubelab-tiles controls="panel" start="1~2048~4x4~any~0~0~0.1.1.g16382"></cubelab-tiles>`,
      { colorScheme },
    );
    const faces = (await cellColours(page)).flat().slice(0, 13);
    const heats = faces.map(([r, g, b]) => sign * (0.3 * r + 0.59 * g + 0.11 * b));
    assert.deepEqual(
      heats,
      heats.toSorted((a, b) => b - a),
      colorScheme,
    );
    const chips = await page
      .locator(".on-board .chip")
      .evaluateAll((chips) => chips.map((chip) => getComputedStyle(chip).backgroundColor));
    assert.deepEqual(
      chips,
      faces.map((face) => `rgb(${face.join(", ")})`),
    );
  }
});

test("a merge swells and then rests, unless motion is reduced", async () => {
  const page = await site.newPage(SEEDED, { init: manualClock });
  const box = await stage(page).boundingBox();
  // In the gap under the tile that Left makes.
  const below = { x: box.x + box.width / 2 - 1.5 * pitchOf(box), y: box.y + box.height / 2 - 0.025 * pitchOf(box) };
  const isCovered = async (time) => (await setTime(page, time), (await screenshot(page)).at(below)[0] > 235);
  await stage(page).press("ArrowLeft");
  assert.deepEqual([await isCovered(0), await isCovered(150), await isCovered(1000)], [false, true, false]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  for (const key of "zy") await stage(page).press(key);
  // The clock stands still, so this would wait for ever if anything were moving.
  await waitForIdle(page);
  assert.equal(await isCovered(1150), false);
});

test("tiles slide, pop and then rest", async () => {
  const page = await site.newPage(SEEDED, { init: manualClock });
  await stage(page).press("ArrowLeft");
  const frames = [];
  for (const time of [0, 30, 150, 700]) {
    await setTime(page, time);
    frames.push((await stage(page).screenshot()).toString("base64"));
  }
  assert.equal(new Set(frames).size, 4);
  await waitForIdle(page);
});

test("once a swipe across has engaged the board, swipes move the tiles and never scroll the page", async () => {
  const page = await site.mount(`${SEEDED}<div style="height:200vh"></div>`, PHONE);
  await touch(page, [
    { x: 280, y: 300 },
    { x: 100, y: 310 },
  ]);
  assert.equal((await read(page, "board"))[1][0], 4);
  await touch(page, [
    { x: 180, y: 420 },
    { x: 185, y: 200 },
  ]);
  assert.ok((await read(page, "board"))[0][0] > 0);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("fast keys give the same game as move(), and only while focused", async () => {
  const page = await site.mount(SEEDED + SEEDED);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await read(page, "board"), BOARD);
  const moves = Array.from({ length: 30 }, (_, index) => ["Left", "Down", "Right", "Up", "Down"][index % 5]);
  await stage(page).focus();
  for (const move of moves) await page.keyboard.press(`Arrow${move}`);
  const twin = await page.evaluate(async (moves) => {
    const twin = window.figure.nextElementSibling;
    await twin.ready;
    for (const move of moves) twin.move(move.toLowerCase());
    return twin.board;
  }, moves);
  assert.deepEqual(await read(page, "board"), twin);
});

test("a game ends, and both its last move and a restart can be undone", async () => {
  const page = await site.mount(`<cubelab-tiles size="2" seed="1"></cubelab-tiles>`, NARROW);
  for (let turn = 0; turn < 12; turn++)
    for (const key of ["KeyA", "KeyS", "KeyD", "KeyW"]) await stage(page).press(key);
  const last = await read(page, "board");
  await setAttributes(page, { controls: "none" });
  await press(page, "Play again");
  assert.equal(await read(page, "score"), 0);
  assert.equal(await page.locator("canvas:focus").count(), 1);
  await setAttributes(page, { controls: null });
  await press(page, "Undo");
  assert.deepEqual(await read(page, "board"), last);
  assert.ok(await page.getByText("No moves left").isVisible());
  const score = await read(page, "score");
  await page.evaluate(() => window.figure.undo());
  assert.equal(await page.getByText("No moves left").count(), 0);
  assert.equal(await page.getByRole("definition").nth(1).innerText(), String(score), "the best score stands");
  await stage(page).press("y");
  assert.deepEqual([await read(page, "board"), await read(page, "score")], [last, score]);
});

test("a wrong attribute says what is allowed and keeps the game", async () => {
  const page = await site.mount(SEEDED);
  for (const [name, value, cause] of [
    ["size", "9", /2 to 8 cells/],
    ["seed", "-1", /not a seed/],
    ["game", "<b>chess</b>", /no game called "<b>chess<\/b>".*one of: 2048, threes, 987/],
    ["game", "2, 4, 8", /must hold 1/],
  ]) {
    await setAttributes(page, { size: "4", seed: "4", [name]: value });
    assert.match(await alertText(page), cause);
    assert.deepEqual(await read(page, "board"), BOARD);
  }
  await setAttributes(page, { game: "2048", size: "5x3" });
  assert.deepEqual(
    (await read(page, "board")).map((row) => row.length),
    [5, 5, 5],
  );
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("the menu and the options reach every game, board and merge rule, each in its own colours", async () => {
  const page = await site.mount(`<cubelab-tiles seed="1"></cubelab-tiles>`, { reducedMotion: "reduce" });
  const menu = page.getByRole("combobox", { name: "Game" });
  const palettes = new Set();
  const titles = await menu.getByRole("option").allInnerTexts();
  assert.equal(titles.length, 12);
  await press(page, "Total");
  for (const title of titles) {
    await menu.selectOption({ label: title });
    await page.evaluate(() => ["left", "down", "right", "down"].forEach((move) => window.figure.move(move)));
    assert.ok(tiles(await read(page, "board")).length > 1, title);
    palettes.add(
      await page
        .locator(".on-board .chip")
        .last()
        .evaluate((chip) => getComputedStyle(chip).backgroundColor),
    );
  }
  assert.ok(palettes.size >= 9, `${palettes.size} palettes`);
  await menu.selectOption({ label: "Moser–de Bruijn" });
  assert.equal((await read(page, "board")).length, 3);

  await press(page, "Options");
  await page.getByRole("textbox", { name: "Your own tiles" }).fill("1, 3, 9");
  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: "Columns" }).selectOption("8");
  await page.getByRole("combobox", { name: "Rows" }).selectOption("2");
  for (let turn = 0; turn < 12; turn++)
    for (const way of ["left", "up", "right"]) await page.evaluate((way) => window.figure.move(way), way);
  const board = await read(page, "board");
  assert.deepEqual([board.length, board[0].length, board.flat().includes(3)], [2, 8, true]);
  await page.getByRole("combobox", { name: "Merge rule" }).selectOption("Pairs merge");
  for (let turn = 0; turn < 12; turn++)
    for (const way of ["left", "up", "right"]) await page.evaluate((way) => window.figure.move(way), way);
  assert.deepEqual(new Set(tiles(await read(page, "board"))), new Set([1]), "two 1s make no tile");
});

test("Threes slides one cell and brings in the tile that it showed", async () => {
  const page = await site.mount(`<cubelab-tiles game="threes" seed="2"></cubelab-tiles>`);
  const sum = async () => (await read(page, "board")).flat().reduce((a, b) => a + b);
  assert.equal(tiles(await read(page, "board")).length, 9);
  await press(page, "Options");
  await page.getByRole("checkbox", { name: "Show buttons that slide" }).click();
  for (const way of ["left", "down", "right"]) {
    const [before, next] = [await sum(), Number(await page.getByRole("definition").nth(2).innerText())];
    await press(page, `Slide ${way}`);
    assert.equal(await sum(), before + next);
  }
});

test("tiles that can merge are linked, and the panel sets the total against its greedy form", async () => {
  const page = await site.mount(SEEDED.replace("460px", "860px"));
  const isJoined = async () => {
    const box = await stage(page).boundingBox();
    const between = { x: box.x + box.width / 2 + pitchOf(box), y: box.y + box.height / 2 - 0.53 * pitchOf(box) };
    return isNear((await screenshot(page)).at(between), (await cellColours(page))[1][2]);
  };
  assert.ok(await isJoined());
  await press(page, "Total");
  assert.deepEqual(await page.locator(".greedy-form .chip").allInnerTexts(), ["4"]);
  assert.deepEqual(await page.locator(".on-board .chip").allInnerTexts(), ["2", "2"]);
  assert.match(await page.locator(".distance").innerText(), /131,066 short of .* 131,070/);
  await press(page, "Options");
  await page.getByRole("checkbox", { name: "Bridge the tiles" }).click();
  await press(page, "Options");
  await waitForIdle(page);
  assert.ok(!(await isJoined()));
});

test("a win can be played on from", async () => {
  const page = await site.mount(`<cubelab-tiles game="1,2,4" seed="1"></cubelab-tiles>`, { reducedMotion: "reduce" });
  for (let turn = 0; !(await read(page, "board")).flat().includes(4); turn++)
    await stage(page).press(["KeyA", "KeyS"][turn % 2]);
  assert.ok(await page.getByText("You made 4!").isVisible());
  const won = await read(page, "board");
  for (const key of ["KeyD", "KeyW"]) await page.keyboard.press(key);
  assert.notDeepEqual(await read(page, "board"), won);
});

test("a screen reader hears each move and can read the board", async () => {
  const page = await site.mount(SEEDED);
  await stage(page).press("ArrowLeft");
  assert.match(await page.locator(".spoken").textContent(), /Made 4\. New [24] in row \d, column \d\. Score 4\./);
  const cells = await page.getByRole("table", { name: "Board" }).getByRole("cell").allTextContents();
  assert.deepEqual(
    cells,
    (await read(page, "board")).flat().map((value) => String(value || "blank")),
  );
});

test("a hint values each direction, and autoplay goes on until the reader takes over", async () => {
  for (const game of ["2048", "threes"]) {
    const page = await site.mount(`<cubelab-tiles game="${game}" seed="4"></cubelab-tiles>`, NARROW);
    await press(page, "Hint");
    await waitForIdle(page);
    assert.equal(await page.getByRole("button", { name: /^Slide \w+: (ranks|moves nothing)/ }).count(), 4);
    assert.match(await page.locator(".direction[aria-pressed=true]").innerText(), /^1st$/);
    assert.match(await page.locator(".hint").innerText(), /estimate/);
    await press(page, "Auto");
    await page.waitForFunction(() => window.figure.score > 60);
    await page.keyboard.press("z");
    await waitForIdle(page);
    assert.equal(await page.getByRole("button", { name: "Auto" }).getAttribute("aria-pressed"), "false");
  }
});

test("a pasted position is played, saved and rated exactly, and a wrong one changes nothing", async () => {
  const page = await site.mount(SEEDED, PHONE);
  const setUp = async () => (await press(page, "Options"), await press(page, "Set up"));
  const playFrom = async (text) => {
    await page.getByRole("textbox", { name: "Position" }).fill(text);
    await press(page, "Play from here");
  };
  await setUp();
  await playFrom("2 3\n. .");
  assert.match(await alertText(page), /3 is not a tile/);
  assert.deepEqual(await read(page, "board"), BOARD);
  await playFrom("2\t2\n16\t32\n");
  await press(page, "Hint");
  // Either move makes a 4, and one new tile in ten is a 4 that gives 8 more points.
  await page.getByRole("button", { name: "Slide left: 4.8 points to expect" }).click();
  await page.reload();
  assert.deepEqual([(await read(page, "board"))[1], await read(page, "score")], [[16, 32], 4]);
  await setUp();
  await playFrom("[[2, 2], [16, 32]]");
  assert.equal(await read(page, "score"), 0);
  await page.keyboard.press("Control+z");
  assert.equal(await read(page, "score"), 4);
  await setUp();
  await press(page, "Deal instead");
  assert.deepEqual(await read(page, "board"), BOARD);
});

test("an estimate shows the risk of losing, and a goal that the rule cannot pass is explained", async () => {
  const page = await site.mount(`<cubelab-tiles board="2,4,8,16/32,64,128,256/2,4,8,16/32,64,512,0"></cubelab-tiles>`);
  await press(page, "Hint");
  await page
    .getByRole("button", { name: /^Slide down: ranks \w+, with a 100% risk of losing within 4 moves/ })
    .waitFor();
  await setAttributes(page, { board: null, game: "primes" });
  assert.match(await page.locator(".hint").innerText(), /Pairs make no tile past 7/);
});

test("a game that the reader picks merges whole runs if pairs would stop, unless it has a save with pairs", async () => {
  const page = await site.mount(`<cubelab-tiles game="primes" board="1,1/0,0"></cubelab-tiles>`);
  const pick = (label) => page.getByRole("combobox", { name: "Game" }).selectOption({ label });
  const rule = page.getByRole("combobox", { name: "Merge rule" });
  await press(page, "Options");
  await pick("2048");
  await pick("Primes");
  assert.equal(await rule.inputValue(), "group");
  await rule.selectOption("pair");
  for (const key of "asd") await stage(page).press(key);
  const board = await read(page, "board");
  await pick("2048");
  await pick("Primes");
  assert.deepEqual([await rule.inputValue(), await read(page, "board")], ["pair", board]);
});

test("after a game is picked with the mouse, the arrow keys play it", async () => {
  const page = await site.mount(SEEDED);
  const menu = page.getByRole("combobox", { name: "Game" });
  await menu.click();
  await menu.selectOption({ label: "987" });
  const before = await read(page, "board");
  await stage(page).evaluate(
    (canvas) => canvas.matches(":focus") || Promise.reject(new Error("the board has no focus")),
  );
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowDown");
  assert.notDeepEqual(await read(page, "board"), before);
  assert.match(await page.locator(".hint").innerText(), /987/);
});

test("the panel opens beside the board, and Escape closes it and gives the focus back", async () => {
  const page = await site.mount(`<cubelab-tiles controls="no-panel"></cubelab-tiles>`);
  assert.equal(await page.getByRole("button", { name: "Total" }).count(), 0);
  await press(page, "Options");
  const [board, sheet] = [await stage(page).boundingBox(), page.getByRole("group", { name: "Options" })];
  assert.ok(board.x + board.width <= (await sheet.boundingBox()).x);
  await page.getByRole("textbox", { name: "Your own tiles" }).click();
  await page.keyboard.press("Escape");
  assert.equal(await sheet.count(), 0);
  assert.equal(await page.locator(":focus").last().getAttribute("aria-label"), "Options");
});

test("on a phone the board fills the width, with at most 12 controls, each large enough for a finger", async () => {
  const page = await site.mount(`<cubelab-tiles></cubelab-tiles>`, PHONE);
  const { width, height } = await stage(page).boundingBox();
  assert.ok(height >= width && width > 350);
  const sides = await page
    .locator("button:visible, select:visible")
    .evaluateAll((all) => all.map((one) => Math.min(one.offsetWidth, one.offsetHeight)));
  assert.ok(sides.length <= 12 && sides.every((side) => side >= 44), String(sides));
});
