import assert from "node:assert/strict";
import { test } from "node:test";
import { atRest, holdClock, look, PHONE, press, read, setAttributes, setTime, stage, touch } from "./harness.js";
import { site } from "./suite.js";

const SEEDED = `<cubelab-tiles game="2048" seed="4" style="width:460px;max-width:100%"></cubelab-tiles>`;
const BOARD = [
  [0, 0, 0, 0],
  [0, 0, 2, 2],
  [0, 0, 0, 0],
  [0, 0, 0, 0],
];
const tiles = (board) => board.flat().filter(Boolean).sort();

/** The colour drawn in each cell of a 4×4 board, beside its number. */
async function cellColours(page) {
  const [box, picture] = [await stage(page).boundingBox(), await look(page)];
  const pitch = Math.min(box.width - 20, box.height - 24) / 4.12;
  const place = (row, column) => ({
    x: box.x + box.width / 2 + (column - 1.5) * pitch,
    y: box.y + box.height / 2 + (row - 1.8) * pitch,
  });
  return [0, 1, 2, 3].map((row) => [0, 1, 2, 3].map((column) => picture.at(place(row, column))));
}

test("a seed always deals the same game", async () => {
  const page = await site.show(SEEDED);
  assert.deepEqual(await read(page, "board"), BOARD);
});

test("a key merges two tiles, and the board is drawn as it stands", async () => {
  const page = await site.show(SEEDED);
  await stage(page).click();
  await page.keyboard.press("ArrowLeft");
  await atRest(page);
  const board = await read(page, "board");
  assert.equal(board[1][0], 4);
  assert.equal(tiles(board).length, 2);
  assert.equal(await read(page, "score"), 4);
  assert.equal(await page.getByRole("definition").innerText(), "4");

  const colours = (await cellColours(page)).flat();
  const drawn = { 0: [233, 230, 221], 2: [255, 253, 248], 4: [253, 236, 203] };
  board.flat().forEach((value, cell) => {
    assert.ok(
      colours[cell].every((channel, index) => Math.abs(channel - drawn[value][index]) < 6),
      `cell ${cell}`,
    );
  });
});

test("tiles slide, pop and then rest", async () => {
  const page = await site.show(SEEDED, { init: holdClock });
  await stage(page).press("ArrowLeft");
  const frames = [];
  for (const time of [0, 30, 150, 400]) {
    await setTime(page, time);
    frames.push((await stage(page).screenshot()).toString("base64"));
  }
  assert.equal(new Set(frames).size, 4);
  await atRest(page);
});

test("swipes move the tiles and never scroll the page", async () => {
  const page = await site.show(`${SEEDED}<div style="height:200vh"></div>`, PHONE);
  await touch(page, [
    { x: 280, y: 250 },
    { x: 100, y: 260 },
  ]);
  assert.equal((await read(page, "board"))[1][0], 4);
  await touch(page, [
    { x: 180, y: 330 },
    { x: 185, y: 120 },
  ]);
  assert.ok((await read(page, "board"))[0][0] > 0);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("fast keys give the same game as move(), and only while focused", async () => {
  const page = await site.show(SEEDED + SEEDED);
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
  const page = await site.show(`<cubelab-tiles size="2" seed="1"></cubelab-tiles>`);
  for (let turn = 0; turn < 12; turn++)
    for (const key of ["KeyA", "KeyS", "KeyD", "KeyW"]) await stage(page).press(key);
  const last = await read(page, "board");
  await press(page, "Play again");
  assert.equal(await read(page, "score"), 0);
  await press(page, "Undo");
  assert.deepEqual(await read(page, "board"), last);
  assert.ok(await page.getByText("No moves left").isVisible());
  await page.evaluate(() => window.figure.undo());
  assert.equal(await page.getByText("No moves left").count(), 0);
});

test("a wrong attribute says what is allowed and keeps the game", async () => {
  const page = await site.show(SEEDED);
  for (const [name, value, cause] of [
    ["size", "9", /2 to 8 cells/],
    ["seed", "-1", /not a seed/],
    ["game", "<b>chess</b>", /no game called "<b>chess<\/b>"; the games are: 2048/],
  ]) {
    await setAttributes(page, { size: "4", seed: "4", [name]: value });
    assert.match(await page.getByRole("alert").innerText(), cause);
    assert.deepEqual(await read(page, "board"), BOARD);
  }
  await setAttributes(page, { game: "2048", size: "5x3" });
  assert.deepEqual(
    (await read(page, "board")).map((row) => row.length),
    [5, 5, 5],
  );
  assert.equal(await page.getByRole("alert").count(), 0);
});
