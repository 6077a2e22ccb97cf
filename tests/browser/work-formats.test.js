// What version 2 of the store holds must open in every later release. Version 1 is tested with each exhibit.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Reader } from "./support/reader.js";
import { site } from "./support/suite.js";

const { markup, local, files } = JSON.parse(
  readFileSync(new URL("../fixtures/store-v2.json", import.meta.url), "utf8"),
);

/** Runs in the page. */
function store({ local, files }) {
  Object.assign(localStorage, local);
  const opening = indexedDB.open("cubelab");
  opening.onupgradeneeded = () => {
    const objects = opening.result.createObjectStore("files 1");
    for (const [key, value] of Object.entries(files))
      objects.put(
        typeof value === "string" ? Uint8Array.from(atob(value), (letter) => letter.charCodeAt(0)) : value,
        key,
      );
  };
  return new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result.close())));
}

async function open(selector) {
  site.files.set(
    "post.html",
    `<!doctype html><link rel="icon" href="data:,">${markup}<script type="module" src="cubelab.js"></script>`,
  );
  const reader = await Reader.open("post.html?elsewhere", selector);
  await reader.page.evaluate(store, { local, files });
  return reader.goTo("post.html");
}

test("a stored game, a shared one, an attempt and Code Jam input open as they were left", async () => {
  const tiles = await open("cubelab-tiles");
  assert.match((await tiles.read("state")).start, /^1~987~4x4~pair~0~0~3\.4\.4\./);
  await tiles.choose("Game", /^2048, at/);
  assert.match((await tiles.read("state")).start, /~7\.9\.9\./);
  const expogo = await open("cubelab-expogo");
  assert.deepEqual(await expogo.read("state"), { target: "-5,2", mode: "try", jumps: "W" });
  await expogo.press("Code Jam");
  assert.equal(await expogo.text(".answers li"), "Case #1: SEN");
});

test("stored files, a drawing with its undo, a word and an improved plan open as they were left", async () => {
  const reader = await open("cubelab-nanobots");
  assert.deepEqual([await reader.text(".credit"), await reader.read("steps")], ["Trace: team.zip/out/towers.nbt", 11]);
  await reader.showTab("Files");
  assert.equal(await reader.figure.getByRole("listitem").count(), 2);
  await reader.choose("Model", /Best, improved/);
  assert.deepEqual(
    [await reader.text(".credit"), await reader.text("[role=alert]")],
    ["Cubelab’s plan: Best, improved", ""],
  );
  await reader.press("Create");
  assert.match(await reader.text(".findings"), /^2 voxels/);
  await reader.press("Undo");
  assert.match(await reader.text(".findings"), /^1 voxel/);
  await reader.press("Word");
  assert.deepEqual([(await reader.read("state")).word, await reader.menu("Fill").inputValue()], ["Hi", "shell"]);
});
