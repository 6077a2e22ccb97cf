// How a stage adapts its drawing to a device, which is simulated by the time that it takes for each level.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importTypeScript } from "../../scripts/lib/import-typescript.js";

const { Quality } = await importTypeScript("www/stage/quality.ts");
const nameOf = ({ detail, scale }) => (detail === "full" ? "full" : scale);

/** The level of each of `count` frames. `msFor` is given the level and the frame's number. */
function play(count, msFor) {
  const quality = new Quality();
  return Array.from({ length: count }, (_, frame) => {
    const level = nameOf(quality.level);
    quality.measure(Math.max(1000 / 60, msFor(level, frame)));
    return level;
  });
}

const shareOf = (levels, wanted) => levels.filter((level) => level === wanted).length / levels.length;

test("a device settles at the best level that it can keep up with, and seldom tries the next", () => {
  for (const [draftMs, expected] of [
    [3, "full"],
    [15, 1],
    [70, 0.7],
    [900, 0.5],
  ]) {
    const levels = play(3000, (level) => draftMs * (level === "full" ? 4 : level ** 2));
    assert.equal(levels[0], 1, "the first picture is a sharp draft");
    assert.ok(shareOf(levels, expected) > 0.99, `${draftMs} ms: ${shareOf(levels, expected)}`);
  }
});

test("one slow frame changes nothing, and the level comes back after a slow stretch", () => {
  const withHiccups = play(500, (_, frame) => (frame % 50 === 49 ? 400 : 5));
  assert.equal(shareOf(withHiccups.slice(10), "full"), 1);
  const withStretch = play(400, (_, frame) => (frame >= 50 && frame < 100 ? 400 : 5));
  assert.deepEqual([withStretch[99], withStretch.at(-1)], [0.5, "full"]);
});
