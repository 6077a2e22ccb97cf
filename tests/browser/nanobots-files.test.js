import { zipSync } from "fflate";
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { drop } from "./support/drop.js";
import { alertText, errors, read, ready, setAttributes, stage, waitForIdle } from "./support/figure.js";
import { press } from "./support/input.js";
import {
  centreOf,
  downloaded,
  findOnStage,
  isVisor,
  model,
  mountFiles,
  picture,
  seek,
  showTab,
  TOWERS,
  voxelCount,
  WIDE,
  withoutHandles,
} from "./support/nanobots.js";
import { fromArchive, reference, withReferenceData } from "./support/reference-data.js";
import { site } from "./support/suite.js";

const DOT = model(4, [[1, 0, 1]]);
/** Fill <1,0,1>, then Halt. */
const FILL_DOT = Buffer.from([0xbb, 0xff]);
const isFaultRed = ([r, g, b]) => r > 150 && g < 90 && b > g - 2 && r > b + 90;
const isAmber = ([r, g, b]) => r > 150 && g > 90 && b < 50;

test("a wrong file gets a message that names the cause, and the open run is kept", async () => {
  const page = await mountFiles(TOWERS, `step="4"`);
  const png = Buffer.from("\x89PNG\r\n\x1a\n....", "latin1");
  for (const [files, cause] of [
    [
      { "cut.mdl": TOWERS.model.subarray(0, 20) },
      /cut\.mdl: the model is truncated: resolution 7 needs 44 bytes, but the file has 20/,
    ],
    [{ "empty.mdl": "" }, /empty\.mdl: the file is empty/],
    [{ "<img src=x>.png": png }, /<img src=x>\.png: this is a PNG image, not a model/],
    [{ "photo.nbt": png }, /photo\.nbt: this is a PNG image, not a trace/],
    [{ "model.nbt": TOWERS.model }, /this is a model \(\.mdl\), not a trace/],
    [{ "trace.mdl": FILL_DOT }, /this is a trace \(\.nbt\), not a model/],
    [{ "typed.txt": "Wait\nWait\nHop 1" }, /typed\.txt: line 3: "Hop" is not a command/],
    [{ "cut.nbt.gz": gzipSync(FILL_DOT).subarray(0, 14) }, /gzip data is truncated/],
    [{ "huge.nbt.gz": gzipSync(Buffer.alloc(257 * 2 ** 20), { level: 1 }) }, /larger than the limit of 256 MiB/],
    [{ "cut.zip": zipSync({ "a.mdl": DOT }).subarray(0, 40) }, /the zip is truncated/],
    [
      { "crowd.zip": zipSync(Object.fromEntries(Array.from({ length: 20_001 }, (_, at) => [at, DOT])), { level: 0 }) },
      /over 20000 files/,
    ],
    [
      { "bomb.zip": zipSync({ "a.mdl": Buffer.alloc(257 * 2 ** 20) }, { level: 1 }) },
      /a\.mdl: larger than the limit of 256 MiB/,
    ],
    [{ "notes.zip": zipSync({ "a.doc": DOT }) }, /holds no model/],
    [{ "a_src.mdl": DOT, "a_tgt.mdl": TOWERS.model }, /resolution 4 and the target 7/],
  ]) {
    await drop(page, files);
    assert.match(await alertText(page), cause);
    assert.deepEqual([await read(page, "step"), await read(page, "steps")], [4, 11]);
  }
  await press(page, "Dismiss");
  await press(page, "Step forward");
  assert.equal(await read(page, "step"), 5);
  assert.equal((await errors(page)).length, 14);
});

test("a wrong attribute says what is allowed, and the figure recovers", async () => {
  const page = await site.mount(`<cubelab-nanobots model="absent.mdl"></cubelab-nanobots>`);
  assert.match(await alertText(page), /absent\.mdl could not be downloaded: the server answered 404/);
  for (const [attributes, cause] of [
    [{ model: "teapot" }, /neither a model's URL nor in the gallery: pagoda, rook/],
    [{ model: "index.html" }, /this is a web page, not a model/],
    [{ model: "arch", planner: "magic" }, /the planners are: .*sweep/],
    [{ planner: null, rules: "blitz" }, /use full, lightning/],
  ]) {
    await setAttributes(page, attributes);
    assert.match(await alertText(page), cause);
  }
  await setAttributes(page, { rules: null });
  assert.ok((await read(page, "steps")) > 0);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("the last of several quick changes wins", async () => {
  const page = await mountFiles(TOWERS);
  let release;
  site.files.set("slow.mdl", () => new Promise((resolve) => (release = () => resolve(TOWERS.model))));
  site.files.set("dot.mdl", DOT).set("dot.nbt", FILL_DOT);
  await page.evaluate(() => window.figure.setAttribute("model", "slow.mdl"));
  while (!release) await page.waitForTimeout(10);
  await setAttributes(page, { model: "dot.mdl", trace: "dot.nbt" });
  release();
  await waitForIdle(page);
  assert.equal(await read(page, "steps"), 2);
  assert.deepEqual(await errors(page), []);
});

test("the model is drawn before its trace has been checked", async () => {
  const init = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      window.release = () => post.call(this, message);
    };
  };
  const page = await mountFiles({ model: DOT, trace: FILL_DOT }, "", { init, isAwaited: false });
  await page.waitForFunction(() => window.release && window.figure.shadowRoot.querySelector("canvas").width > 300);
  assert.equal(await page.evaluate(() => window.figure.steps), 0);
  await page.evaluate(() => window.release());
  assert.equal(await read(page, "steps"), 2);
});

test("a truncated trace plays as far as it goes", async () => {
  const page = await mountFiles({ model: DOT });
  await drop(page, { "cut.nbt": Buffer.from([0xbb, 0xfe, 0x14]) });
  assert.equal(await alertText(page), "cut.nbt: step 3, byte 2: the trace is truncated: it ends inside a command");
  await press(page, "Play");
  await page.waitForFunction(() => window.figure.step === 2);
});

test("a clash is explained and pointed out", async () => {
  const page = await mountFiles({
    model: model(9, []),
    trace: "Fission 0 0 1 0\n SMove 4 0 0; SMove 4 0 0\n Fill 0 1 0; Fill 0 1 -1",
  });
  const expected =
    "line 3, step 3, byte 6, bot 1 (Fill <0,1,0>) and bot 2 (Fill <0,1,-1>): both claim the voxel (4, 1, 0)";
  assert.equal(await alertText(page), `trace.bin: ${expected}`);
  await press(page, "Show me");
  await press(page, "Dismiss");
  await waitForIdle(page);
  assert.equal(await read(page, "step"), 2);
  const [marked, { x, width }] = [await findOnStage(page, isFaultRed), await stage(page).boundingBox()];
  assert.ok(marked.length > 300 && Math.abs(centreOf(marked).x - x - width / 2) < 40);
  await seek(page, 1);
  assert.ok((await findOnStage(page, isFaultRed)).length < 30);
});

test("floating matter ends the run there, and is picked out from the rest", async () => {
  const trace = "Fill 1 0 1; SMove 0 3 0; Fill 1 0 1; SMove 0 -3 0; Flip; Flip; Halt";
  const page = await mountFiles({ model: model(6, [[1, 0, 1]]), trace });
  assert.match(
    await alertText(page),
    /step 4, byte 4: step 3 left matter floating in Low harmonics \(1 voxel, at \(1, 3, 1\)\)/,
  );
  await press(page, "Dismiss");
  await stage(page).press("h");
  assert.deepEqual([await read(page, "step"), await read(page, "steps")], [0, 3], "nothing beyond the fault counts");
  await stage(page).press("End");
  const [floating, grounded] = [
    await findOnStage(page, isFaultRed),
    await findOnStage(page, ([r, g, b]) => b > r + 8 && g >= r && r > 90 && r < 190),
  ];
  assert.ok(floating.length > 500 && centreOf(floating).y < centreOf(grounded).y - 50);
});

test("missing and excess voxels are both shown", async () => {
  const page = await mountFiles({
    model: model(7, [
      [5, 0, 1],
      [5, 1, 1],
    ]),
    trace: FILL_DOT,
  });
  assert.match(await alertText(page), /missing: 2 voxels, the lowest at \(5, 0, 1\); excess: 1 voxel, at \(1, 0, 1\)/);
  await press(page, "Dismiss");
  await stage(page).press("e");
  await waitForIdle(page);
  const [missing, excess] = [await findOnStage(page, isAmber), await findOnStage(page, isFaultRed)];
  assert.ok(excess.length > 500 && missing.length > excess.length && centreOf(missing).x > centreOf(excess).x);
});

test("the lightning rules are an option", async () => {
  const page = await mountFiles({ model: DOT, trace: "Void 1 0 1; Fill 1 0 1; Halt" }, `rules="lightning"`);
  assert.match(await alertText(page), /the lightning rules have no Void/);
  await showTab(page, "Files");
  await page.getByRole("checkbox", { name: "Lightning" }).click();
  assert.equal(await read(page, "steps"), 3);
});

test("models are built, taken apart or rebuilt according to their names", async () => {
  const page = await mountFiles({ model: DOT }, "", { init: withoutHandles });
  const voxelsAt = async (step) => (await seek(page, step), voxelCount(page));
  const chooser = page.waitForEvent("filechooser");
  await page.getByText("Open files…").click();
  await (
    await chooser
  ).setFiles({ name: "FR9_src.mdl.gz", mimeType: "application/gzip", buffer: gzipSync(TOWERS.model) });
  assert.deepEqual([await voxelsAt(0), await voxelsAt(Infinity)], ["6", "0"]);
  await drop(page, { "FR9_tgt.mdl": model(7, [[1, 0, 1]]) });
  assert.deepEqual([await voxelsAt(0), await voxelsAt(Infinity)], ["6", "1"]);
  await drop(page, { "FA9_tgt.mdl": TOWERS.model, "mine.txt": Buffer.from(`\ufeff${TOWERS.trace}`, "utf16le") });
  assert.deepEqual([await voxelsAt(0), await voxelsAt(Infinity), await read(page, "steps")], ["0", "6", 11]);
  await drop(page, { "a.nbt.txt": TOWERS.trace, "b.nbt.txt": TOWERS.trace });
  assert.equal(await page.getByRole("application").count(), 2);
});

test("an .xmdl shows its matter and its bots", async () => {
  const page = await mountFiles(TOWERS);
  const before = await picture(page);
  await drop(page, { "state.xmdl": Buffer.concat([model(7, [[3, 3, 3]]), Buffer.from([1, 5, 4, 1, 9, 0, 2, 6])]) });
  assert.deepEqual(
    (await read(page, "bots")).map(({ id, x, y, z }) => [id, x, y, z]),
    [
      [1, 5, 4, 1],
      [9, 0, 2, 6],
    ],
  );
  assert.ok((await picture(page)) !== before && (await findOnStage(page, isVisor)).length > 300);
});

test("many loose files are paired by their contest names", async () => {
  const page = await mountFiles({ model: DOT });
  await drop(page, {
    "FA2.nbt.txt": TOWERS.trace,
    "FA1_tgt.mdl": DOT,
    "FA2_tgt.mdl": TOWERS.model,
    "FA1.nbt": FILL_DOT,
    "FD3.nbt": FILL_DOT,
  });
  assert.equal(await read(page, "steps"), 2);
  await page.getByRole("button", { name: "FA2 assemble, with a trace" }).click();
  assert.equal(await read(page, "steps"), 11);
  await page.getByRole("button", { name: "FD3 no model" }).click();
  await ready(page);
  assert.match(await alertText(page), /FD3 has a trace but no model/);
});

test("the contest's zips become a searchable list", withReferenceData, async () => {
  const page = await site.mount(`<cubelab-nanobots planner="sweep" model="arch"></cubelab-nanobots>`, WIDE);
  await drop(page, { "problemsF.zip": reference("problemsF.zip") });
  assert.equal(await page.getByRole("listitem").count(), 487);
  await drop(page, {
    "team.zip": zipSync({
      "out/FR016.nbt": reference("teams/sanma/FR016.nbt"),
      "out/FD034.nbt": reference("teams/sanma/FD034.nbt"),
    }),
  });
  for (const [name, energy] of [
    ["FR016", 1_740_694n],
    ["FD034", 1_650_498n],
  ]) {
    await page.getByRole("searchbox").fill(name.toLowerCase());
    await page.getByRole("listitem").getByRole("button").click();
    await seek(page, Infinity);
    assert.equal(await read(page, "energy"), energy);
  }
  await drop(page, { "FA016.nbt": reference("teams/manarimo/FA016.nbt") });
  assert.equal(await read(page, "steps"), 97);
  await drop(page, {
    "LA001_tgt.mdl": fromArchive("problemsL.zip", "LA001_tgt.mdl"),
    "traces.zip": reference("dfltTracesL.zip"),
  });
  assert.equal(await read(page, "steps"), 1398);
});

test("a contestant is led from a bad line to a valid trace, and keeps it when the problems are opened", async () => {
  const page = await mountFiles({ model: DOT });
  await drop(page, { "FA001.txt": TOWERS.trace });
  assert.match(await alertText(page), /FA001\.txt is named for FA001, but was run on model\.bin/);
  await drop(page, {
    "FA001_tgt.mdl": TOWERS.model,
    "FA001.txt": TOWERS.trace.replace("FusionS <-1,0,0>", "FusionS <0,0,1>"),
  });
  assert.match(await alertText(page), /^FA001\.txt: line 11, step 10, .* and bot 2 \(FusionS <0,0,1>\)/);
  await press(page, "Show me");
  await showTab(page, "Bots");
  assert.equal(await page.locator(".bots .bad .action").count(), 2);
  await drop(page, { "FA001.txt": TOWERS.trace });
  await drop(page, { "problems.zip": zipSync({ "FA001_tgt.mdl": TOWERS.model, "FA002_tgt.mdl": DOT }) });
  assert.equal(await page.locator(".banner p").innerText(), "FA001.txt is valid: 21,096 energy in 11 steps.");
  const { name, bytes } = await downloaded(page, "Download the trace as .txt");
  assert.deepEqual([name, bytes.toString().trim()], ["FA001.nbt.txt", TOWERS.trace.replace(/^ +/gm, "")]);
});
