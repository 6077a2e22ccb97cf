// `cubelab/core` under Node, in both its builds. Expected values are from the manual's examples of the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { bots, expogo, tiles } from "cubelab/core";

/** R = 3, with the voxel (1, 0, 1). */
const DOT = Uint8Array.of(3, 0, 0b100, 0, 0);

test("paths, slides, change and maxima are the command's", async () => {
  assert.deepEqual(
    await Promise.all([expogo.path(2n, 3n), expogo.path(-2, "-3"), expogo.path(1, 1), expogo.path(0, 0)]),
    ["SEN", "NWS", null, ""],
  );
  assert.equal(await expogo.path(2n ** 200n - 1n, 0n), "E".repeat(200));
  assert.deepEqual(
    await tiles.move(
      [
        [2, 2],
        [0, 4],
      ],
      "left",
    ),
    {
      after: [
        [4, 0],
        [4, 0],
      ],
      points: 4,
    },
  );
  assert.deepEqual(await tiles.move([[3, 5, 8]], "right", { game: "987" }), { after: [[0, 3, 13]], points: 13 });
  assert.deepEqual(await tiles.change([1, 3, 4], 6), { greedy: [4n, 1n, 1n], optimal: [3n, 3n] });
  assert.deepEqual(await tiles.change("2,5", 3n), { greedy: null, optimal: null });
  assert.deepEqual(await tiles.maximum("moser-de-bruijn", 9), { max_total: 58249n });
  assert.equal((await tiles.maximum("primes", 9)).max_total, null);
});

test("a word is imported, planned and checked, with progress", async () => {
  const { model: target, resolution, voxels } = await bots.import({ word: "Hi" });
  assert.deepEqual([resolution, voxels, target.length], [24, 692, 1 + 24 ** 3 / 8]);
  const { trace, ...summary } = await bots.plan({ target, planner: "sweep" });
  assert.deepEqual(summary, { valid: true, energy: 809251544n, steps: 1953, high_steps: 1951, max_bots: 1 });
  assert.deepEqual(await bots.check({ target: gzipSync(target), trace: trace.buffer }), summary);

  const progress = [];
  const best = await bots.plan({ target, seconds: 0.3, bots: 5, onProgress: (step) => progress.push(step) });
  assert.ok(best.energy < summary.energy && best.max_bots <= 5);
  assert.equal(progress.at(-1).energy, best.energy);
  assert.ok(progress.every(({ share }, at) => share <= 1 && share >= (progress[at - 1]?.share ?? 0)));
});

test("a trace that breaks a rule is a result, and other bad input rejects with its cause", async () => {
  assert.equal((await bots.check({ target: DOT, trace: "Fill <1,0,1>\nHalt" })).steps, 2);
  const { valid, step, error } = await bots.check({ target: DOT, trace: "Wait\nSMove <9,0,0>" });
  assert.deepEqual([valid, step, /^trace: line 2, step 2/.test(error)], [false, 2, true]);
  for (const [call, cause] of [
    [() => expogo.path(1.5, 2), /"1.5" is not a whole number/],
    [() => tiles.move([[2, 3]], "left"), /3 is not a tile in 2048/],
    [() => tiles.move([[2, 2], [], [2, 2]], "left"), /row 2 has 0 cells/],
    [() => tiles.move([[2, 2]], "sideways"), /"sideways" is not a move/],
    [() => tiles.move("2,2", "left"), /a list of rows/],
    [() => tiles.change([1, 3], -1), /-1/],
    [() => tiles.maximum("fibonacci", 0), /from 1 to 256/],
    [() => bots.plan({}), /a source model, a target model or both are needed/],
    [() => bots.plan({ target: DOT.slice(0, 3) }), /^Error: target: .*bytes/],
    [() => bots.plan({ target: "dot.mdl" }), /target: give the file's bytes/],
    [
      () => bots.plan({ target: Uint8Array.of(3, 0, 0b100000, 0, 0) }),
      /cannot plan: the target model is not well-formed/,
    ],
    [() => bots.plan({ target: DOT, planner: "magic" }), /magic/],
    [() => bots.plan({ target: DOT, bots: 0 }), /bots: 0/],
    [() => bots.plan({ target: DOT, seconds: -1 }), /seconds: /],
    [() => bots.import({ word: "Hi", resolution: 999 }), /the resolution must be/],
  ])
    await assert.rejects(call(), cause);
});

test("a signal stops a long search, and later calls still work", async () => {
  const { model: target } = await bots.import({ word: "Cube" });
  const stop = new AbortController();
  const onProgress = () => stop.abort(new Error("enough"));
  await assert.rejects(bots.plan({ target, seconds: 3600, signal: stop.signal, onProgress }), /enough/);
  await assert.rejects(tiles.change([1], 1, { signal: stop.signal }), /enough/);
  const amounts = Array.from({ length: 40 }, (_, amount) => amount);
  const paid = await Promise.all(amounts.map((amount) => tiles.change([1], amount)));
  assert.deepEqual(
    paid.map(({ greedy }) => greedy.length),
    amounts,
  );
});

test("the manual's example runs on the build that lies beside the figures, and then exits", () => {
  const [, example] = /```js\n([^`]+)```/.exec(readFileSync("docs/library.md", "utf8"));
  const script = example.replace("cubelab/core", "./dist/cubelab/core.js");
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", script], {
    encoding: "utf8",
    timeout: 60_000,
  });
  assert.deepEqual(
    printed.trim().split("\n"),
    [...example.matchAll(/; \/\/ (.*)/g)].map(([, line]) => line),
  );
});
