// StorageEntry, over a stand-in for localStorage. The keys are those of docs/formats.md.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { importTypeScript } from "../../scripts/lib/import-typescript.js";
import { visit } from "./support.js";

const { StorageEntry } = await importTypeScript("www/state/storage-entry.ts");

const KEY = "cubelab-tiles|/posts/one.html|1|2048|4x4|pair|";
const open = () => new StorageEntry("tiles", "1", "2048", "4x4", "pair", "");

let items, isFull;

function provideStorage(get) {
  Object.defineProperty(globalThis, "localStorage", { get, configurable: true });
}

beforeEach(() => {
  [items, isFull] = [{}, false];
  visit("https://blog.example/posts/one.html?from=feed#notes");
  provideStorage(() => ({
    getItem: (key) => items[key] ?? null,
    setItem(key, text) {
      if (isFull) throw new DOMException("full", "QuotaExceededError");
      items[key] = text;
    },
  }));
});

test("an entry is stored under its exhibit, page and path", () => {
  assert.equal(open().read(), undefined);
  assert.equal(open().write("game"), true);
  assert.deepEqual(items, { [KEY]: "game" });
  assert.equal(open().read(), "game");
});

test("another tab's write is seen once, and a tab's own is not a change", () => {
  const [here, there] = [open(), open()];
  here.write("first");
  assert.equal(here.readIfChanged(), undefined);
  there.write("second");
  assert.deepEqual([here.readIfChanged(), here.readIfChanged()], ["second", undefined]);
});

test("a write that fails keeps the last good entry, and is flagged until one succeeds", () => {
  const entry = open();
  entry.write("good");
  assert.deepEqual([entry.write(undefined), entry.hasFailed], [false, true]);
  isFull = true;
  assert.deepEqual([entry.write("longer"), entry.hasFailed], [false, true]);
  assert.deepEqual(items, { [KEY]: "good" });
  assert.equal(entry.readIfChanged(), undefined);
  isFull = false;
  assert.deepEqual([entry.write("longer"), entry.hasFailed], [true, false]);
});

test("blocked storage throws nothing", () => {
  provideStorage(() => {
    throw new DOMException("denied", "SecurityError");
  });
  const entry = open();
  assert.deepEqual([entry.read(), entry.readIfChanged(), entry.hasFailed], [undefined, undefined, false]);
  assert.deepEqual([entry.write("game"), entry.backUp("game"), entry.hasFailed], [false, false, true]);
});

test("a damaged or newer entry that is backed up outlasts later writes, and is not offered again", () => {
  for (const text of ["1~2048~4x", "2~from the future"]) {
    items = { [KEY]: text };
    const entry = open();
    assert.equal(entry.backUp(entry.readIfChanged()), true);
    assert.equal(entry.readIfChanged(), undefined);
    entry.write("first");
    entry.write("second");
    assert.deepEqual(items, { [KEY]: "second", [`${KEY}|unreadable`]: text });
  }
});

test("a backup that does not fit is reported, and the entry stays", () => {
  items = { [KEY]: "2~from the future" };
  isFull = true;
  const entry = open();
  assert.deepEqual([entry.backUp(entry.read()), entry.hasFailed], [false, true]);
  assert.deepEqual(items, { [KEY]: "2~from the future" });
});
