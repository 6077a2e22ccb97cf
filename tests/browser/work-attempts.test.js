// Attempts at commanding the bots last through reloads, Back, other tabs, shared links and changes of mode.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Reader } from "./support/reader.js";
import { site } from "./support/suite.js";

const HINT = "h Enter";

function open(markup, { hasHistory = true } = {}) {
  const scripts = ["cubelab.js", ...(hasHistory ? ["site.js"] : [])].map(
    (src) => `<script type="module" src="${src}"></script>`,
  );
  site.files.set("post.html", `<!doctype html><link rel="icon" href="data:,">${markup}${scripts.join("")}`);
  return Reader.open("post.html", "cubelab-nanobots");
}

const LEVELS = `<cubelab-nanobots id="it" mode="try"></cubelab-nanobots>`;
const position = async (reader) => [(await reader.read("state")).level, await reader.read("steps")];

test("each level keeps its attempt and its undo through a reload, Back and a plain page", async () => {
  const reader = await open(LEVELS);
  await reader.type(`${HINT} ${HINT} ${HINT} z`);
  await reader.choose("Level", /Two bots/);
  await reader.type(HINT);
  await reader.reload();
  assert.deepEqual(await position(reader), ["4", 1]);
  await reader.back();
  assert.deepEqual(await position(reader), ["1", 2]);
  await reader.press("Redo", "Halt", "Next level");
  await reader.goTo("post.html");
  assert.deepEqual(await position(reader), ["2", 0]);
  await reader.choose("Level", /First voxel ✓/);
  await reader.press("Start again");
  await reader.type("ArrowUp Enter z");
  await reader.reload();
  await reader.press("Show your best");
  assert.equal(await reader.read("energy"), 1608n);
});

test("two tabs share an attempt, and neither undoes the other's work", async () => {
  const first = await open(LEVELS);
  const second = await first.newTab();
  await first.type(HINT);
  await second.page.waitForFunction(() => window.figure.steps === 1);
  await second.type(HINT);
  await first.page.waitForFunction(() => window.figure.steps === 2);
  await first.press("Go home");
  assert.equal(await (await second.reload()).read("energy"), 1608n);
});

test("a shared attempt opens as a visit, is gone on with apart from the reader's own, and is found again", async () => {
  const reader = await open(LEVELS);
  const blank = await reader.share();
  await reader.type(`${HINT} ${HINT}`);
  const link = await reader.share();
  await reader.press("Undo");
  await reader.goTo(link);
  assert.deepEqual([await reader.isVisiting(), await reader.read("steps")], [true, 2]);
  await reader.press("Go home");
  assert.equal(await (await reader.reload()).read("steps"), 4);
  await reader.press("Back to mine");
  assert.equal(await reader.read("steps"), 1);
  assert.equal(await (await reader.goTo(blank)).read("steps"), 0);
  assert.equal(await (await reader.goTo(link)).read("steps"), 4);
});

test("an attempt at a model outlasts the replay, the editor, a race and a reload, and is shared with its model", async () => {
  const reader = await open(`<cubelab-nanobots id="it" model="voxels~1~5~GDHDMDHD~~~6" crew="2"></cubelab-nanobots>`);
  await reader.choose("Model", /This model/);
  await reader.type(HINT);
  await reader.press("Back to the replay", "Create", "Back to the replay");
  await reader.choose("Model", /This model/);
  await reader.type(Array(6).fill(HINT).join(" "));
  const [energy, link] = [await reader.read("energy"), await reader.share()];
  await reader.press("Race the planner");
  await reader.reload();
  assert.equal(await reader.figure.locator(".caption").count(), 2);
  await reader.back();
  assert.deepEqual([(await reader.read("state")).mode, await reader.read("energy")], ["try", energy]);
  const visitor = await Reader.open(link, "cubelab-nanobots");
  assert.match(await visitor.text(".prompt"), /^Done in/);
  assert.equal(await visitor.read("energy"), energy);
});

test("stored attempts of version 1 open, and one that cannot be read is copied aside before it is replaced", async () => {
  const stored = JSON.parse(readFileSync(new URL("../fixtures/attempt-storage-v1.json", import.meta.url), "utf8"));
  const reader = await open(LEVELS, { hasHistory: false });
  await reader.page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  await reader.reload();
  assert.equal(await reader.menu("Level").getByRole("option", { name: /✓/ }).count(), 8);
  assert.equal(await reader.read("energy"), 1608n);

  const [key] = Object.keys(stored);
  const later = JSON.stringify({ actions: "2~later", version: 1, time: 1 });
  await reader.page.evaluate(([key, later]) => localStorage.setItem(key, later), [key, later]);
  await reader.reload();
  await reader.type(HINT);
  assert.equal(await reader.read("steps"), 1);
  assert.equal(await reader.page.evaluate((key) => localStorage.getItem(`${key}|unreadable`), key), later);
});
