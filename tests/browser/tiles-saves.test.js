import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { alertText, read, ready, setAttributes, stage } from "./support/figure.js";
import { press } from "./support/input.js";
import { NARROW } from "./support/samples.js";
import { site } from "./support/suite.js";

const TWO = `<cubelab-tiles></cubelab-tiles><cubelab-tiles></cubelab-tiles>`;
/** These tests make many moves, and none looks at how they are animated. */
const STILL = { ...NARROW, reducedMotion: "reduce" };
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8").trim();
const board = (page) => read(page, "board");
const saves = (page) => page.evaluate(() => Object.entries(localStorage).filter(([key]) => !key.includes("settings")));

async function play(page, moves = 4) {
  await stage(page).focus();
  for (let move = 0; move < moves; move++) await page.keyboard.press(["KeyA", "KeyS", "KeyD", "KeyW"][move % 4]);
  return board(page);
}

async function openTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await ready(tab);
  return tab;
}

test("a game survives a reload with its undo, separately for each element and game", async () => {
  const page = await site.mount(TWO, STILL);
  const earlier = await play(page);
  await page.keyboard.press("z");
  const undone = await board(page);
  await page.getByRole("combobox", { name: "Game" }).first().selectOption({ label: "987" });
  const fibonacci = await play(page, 12);

  await page.reload();
  assert.deepEqual(await board(page), fibonacci);
  await page.getByRole("combobox", { name: "Game" }).first().selectOption({ label: "2048" });
  assert.deepEqual(await board(page), undone);
  await stage(page).press("y");
  assert.deepEqual(await board(page), earlier);
  const other = await page.evaluate(
    async () => (await window.figure.nextElementSibling.ready, window.figure.nextElementSibling.board),
  );
  assert.equal(other.flat().filter(Boolean).length, 2);
});

test("what version 1 stored opens as it was left", async () => {
  const [, save, score, rows] = fixture("tiles-save-v1.txt")
    .split("\n")[2]
    .match(/(\S+) (\d+) (.*)/);
  const page = await site.mount(`<cubelab-tiles id="old"></cubelab-tiles>`);
  await page.evaluate(
    (entries) => Object.assign(localStorage, entries),
    JSON.parse(fixture("tiles-storage-v1.json").replace("SAVE", save)),
  );
  await page.reload();
  assert.deepEqual([await board(page), await read(page, "score")], [JSON.parse(rows), Number(score)]);
});

test("a game begun from a start, as version 1 stored it, is resumed", async () => {
  const { start, storage } = JSON.parse(fixture("tiles-start-storage-v1.json"));
  const page = await site.mount(`<cubelab-tiles id="old" start="${start}"></cubelab-tiles>`);
  await page.evaluate((entries) => Object.assign(localStorage, entries), storage);
  await page.reload();
  assert.deepEqual([(await read(page, "state")).start], Object.values(storage));
});

test("naming a seed again deals its opening, but a reload resumes it", async () => {
  const page = await site.mount(`<cubelab-tiles seed="9"></cubelab-tiles>`);
  const [opening, played] = [await board(page), await play(page)];
  await page.reload();
  assert.deepEqual(await board(page), played);
  await setAttributes(page, { seed: "9" });
  assert.deepEqual(await board(page), opening);
});

test("blocked or full storage never stops play, and keeps the last good save", async () => {
  const init = () =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("denied", "SecurityError");
      },
    });
  const blocked = await site.newPage(TWO, { ...STILL, init });
  assert.notDeepEqual(await board(blocked), await play(blocked));
  assert.ok(await blocked.getByText("cannot be saved").isVisible());

  const page = await site.newPage(TWO, STILL);
  const saved = await play(page);
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size >>= 1) {
      try {
        for (;;) localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {
        // That much no longer fits.
      }
    }
  });
  await play(page, 24);
  assert.ok(await page.getByText("cannot be saved").isVisible());
  await page.reload();
  const sum = (rows) => rows.flat().reduce((a, b) => a + b);
  assert.ok(sum(await board(page)) >= sum(saved));
});

test("a damaged or newer save is set aside, not overwritten", async () => {
  const page = await site.mount(TWO, STILL);
  await play(page);
  const [[key, save]] = await saves(page);
  for (const [text, cause] of [
    [save.slice(0, -3), /cut short or damaged/],
    ["3~from the future", /version "3"/],
  ]) {
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, text]);
    await page.reload();
    await ready(page);
    assert.match(await alertText(page), cause);
    assert.notDeepEqual(await board(page), await play(page));
    assert.ok((await saves(page)).some(([, value]) => value === text));
  }
});

test("two tabs play one game, so neither loses the other's moves", async () => {
  const page = await site.newPage(TWO, STILL);
  await play(page);
  const tab = await openTab(page);
  const theirs = await play(tab);
  await page.waitForFunction((theirs) => String(window.figure.board) === theirs, String(theirs));
  const ours = await play(page);
  await tab.reload();
  assert.deepEqual(await board(tab), ours);
});

test("a shared link replays on the timeline in the right figure, and leaves the reader's game alone", async () => {
  const page = await site.newPage(`<cubelab-tiles game="threes" id="far" style="margin-top:300vh"></cubelab-tiles>`, {
    ...NARROW,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const [opening, shared] = [await board(page), await play(page, 6)];
  await press(page, "Options");
  await press(page, "Copy the link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await press(page, "Options");
  await press(page, "New game");
  const own = await play(page, 2);

  const tab = await page.context().newPage();
  await tab.goto(link);
  await tab.waitForFunction(() => scrollY > 1000);
  assert.deepEqual(await board(tab), opening);
  await tab.getByTitle("Play (Space)").click();
  await tab.waitForFunction((shared) => String(window.figure.board) === shared, String(shared));
  await tab.getByRole("slider", { name: "Timeline" }).press("Home");
  assert.deepEqual(await board(tab), opening);
  await press(tab, "Back to my game");
  assert.deepEqual(await board(tab), own);

  const broken = await openTab(page, link.replace(/...&/, "&"));
  assert.match(await broken.getByRole("alert").innerText(), /The link: the saved game is cut short/);
  await setAttributes(broken, { replay: new URLSearchParams(new URL(link).hash.slice(1)).get("cubelab-tiles") });
  assert.deepEqual(await board(broken), opening);
});
