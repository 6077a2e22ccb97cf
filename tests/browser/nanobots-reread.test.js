// Files that change on the disk while they are on show.
import { zipSync } from "fflate";
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { box, model, TOWERS, withoutHandles } from "./support/nanobots.js";
import { Reader } from "./support/reader.js";

const folder = mkdtempSync(join(tmpdir(), "cubelab-test-"));
after(() => rmSync(folder, { recursive: true }));

const write = (name, content) => (writeFileSync(join(folder, name), content), join(folder, name));
/** The towers' trace in `steps` steps. */
const lasting = (steps) => TOWERS.trace.replace("11: Halt", `${"Wait\n".repeat(steps - 11)}Halt`);
const untilSteps = (reader, steps) => reader.page.waitForFunction((steps) => window.figure.steps === steps, steps);
const open = () => Reader.open("nanobots.html#cubelab=own&model=arch&resolution=10&planner=sweep&view=1", "#own");

async function drop(reader, paths) {
  await reader.stage.scrollIntoViewIfNeeded();
  const [session, { x, y }] = [
    await reader.page.context().newCDPSession(reader.page),
    await reader.stage.boundingBox(),
  ];
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + 99, y: y + 99, data });
}

async function placeOf(reader) {
  const { step, layer, camera } = await reader.read("state");
  return { step, layer, camera };
}

/** Goes to step 8, cuts at layer 1 and turns the camera. */
async function settleIn(reader) {
  await reader.type("l l l ArrowDown a");
  const place = await placeOf(reader);
  assert.ok(place.step === "8" && place.layer === "1" && place.camera, JSON.stringify(place));
  return place;
}

test("dropped files are read again as they change, and a half-written one replaces nothing", async () => {
  const reader = await open();
  await drop(reader, [write("towers.mdl", TOWERS.model), write("mine.nbt.txt", lasting(11))]);
  await untilSteps(reader, 11);
  const [place, entries] = [await settleIn(reader), await reader.historyLength()];
  write("mine.nbt.txt", lasting(12));
  await untilSteps(reader, 12);
  assert.deepEqual(await placeOf(reader), place);

  const half = TOWERS.trace.slice(0, TOWERS.trace.indexOf("4: Wait"));
  write("mine.nbt.txt", `${half} SMove <1,`);
  await reader.figure.getByText(/line 5: SMove takes .* The version on show is kept/).waitFor();
  write("mine.nbt.txt", half);
  await reader.figure.getByText("has no Halt yet").waitFor();
  const tab = await reader.newTab();
  assert.deepEqual([await reader.read("steps"), await tab.read("steps")], [12, 12]);
  await tab.page.close();
  await reader.press("Show it as it is");
  assert.deepEqual([await reader.read("steps"), await reader.read("step")], [3, 3]);
  write("mine.nbt.txt", lasting(13));
  await untilSteps(reader, 13);
  assert.deepEqual([await placeOf(reader), await reader.text("[role=alert]")], [place, ""]);

  write("towers.mdl", TOWERS.model.subarray(0, 9));
  await reader.figure.getByText("towers.mdl: the model is truncated").waitFor();
  write("towers.mdl", model(7, box([1, 0, 2], [1, 2, 2])));
  await reader.figure.getByText("excess: 3 voxels").waitFor();
  assert.deepEqual([await placeOf(reader), await reader.historyLength()], [place, entries]);
  assert.equal(await reader.menu("Model").locator("optgroup[label=Yours] option").count(), 1);
  assert.match(await (await reader.reload()).text("[role=alert]"), /step 13.*excess: 3 voxels/);
});

test("a zip from the picker is watched too, but not while the reader is in Create", async () => {
  const reader = await open();
  // A test cannot work the browser's own picker, so this one gives a handle to a file in the origin's storage.
  const save = (entries) =>
    reader.page.evaluate(
      async (bytes) => {
        const handle = await (await navigator.storage.getDirectory()).getFileHandle("all.zip", { create: true });
        await new Blob([new Uint8Array(bytes)]).stream().pipeTo(await handle.createWritable());
        window.showOpenFilePicker = async () => [handle];
      },
      [...zipSync(entries)],
    );
  const problem = (steps) => ({ "FA2_tgt.mdl": TOWERS.model, "FA2.nbt.txt": Buffer.from(lasting(steps)) });
  await save(problem(11));
  await reader.figure.getByText("Open files…").click();
  await untilSteps(reader, 11);
  const place = await settleIn(reader);
  await save(problem(12));
  await untilSteps(reader, 12);
  await save({ "FA1_tgt.mdl": model(4, [[1, 0, 1]]), ...problem(13) });
  await untilSteps(reader, 13);
  assert.deepEqual(await placeOf(reader), place);

  await reader.press("Create");
  await save({ "FA1_tgt.mdl": model(4, [[1, 0, 1]]), ...problem(14) });
  await reader.page.waitForTimeout(1500);
  await reader.press("Back to the replay");
  await untilSteps(reader, 14);
  await reader.press(/^FA1/);
  await reader.press(/^FA2/);
  assert.equal(await reader.read("steps"), 14);
});

test("without handles, Read again asks for the file and keeps the place", async () => {
  const reader = await open();
  await reader.page.evaluate(withoutHandles);
  await drop(reader, [write("towers.mdl", TOWERS.model), write("mine.nbt.txt", lasting(11))]);
  await untilSteps(reader, 11);
  const place = await settleIn(reader);
  await reader.type("r");
  await reader.figure.getByText("Nothing has changed on the disk.").waitFor();
  const changed = write("mine.nbt.txt", lasting(12));
  await reader.showTab("Files");
  const [chooser] = await Promise.all([reader.page.waitForEvent("filechooser"), reader.press("Read again")]);
  await chooser.setFiles(changed);
  await untilSteps(reader, 12);
  assert.deepEqual(await placeOf(reader), place);
  assert.equal(await reader.menu("Model").locator("optgroup[label=Yours] option").count(), 1);
  await reader.openFiles({ "towers.mdl": TOWERS.model, "mine.nbt.txt": lasting(13) });
  assert.deepEqual([await reader.read("steps"), await placeOf(reader)], [13, place]);
});
