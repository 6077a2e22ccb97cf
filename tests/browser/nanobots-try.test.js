// Try it: the levels, finished with real input, and what the picture and the words say on the way.
import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults, clippedText, layoutFaults, shownControls } from "./support/audits.js";
import { checked, planTrace, verdictOf } from "./support/checker.js";
import { alertText, read, ready, setAttributes, stage, waitForIdle } from "./support/figure.js";
import { expand, press } from "./support/input.js";
import { choose, downloaded, model, WIDE } from "./support/nanobots.js";
import { play, projection, prompt } from "./support/pilot.js";
import { isGreen, isRed, screenshot } from "./support/pixels.js";
import { PHONE } from "./support/samples.js";
import { site } from "./support/suite.js";

const STILL = { ...WIDE, reducedMotion: "reduce" };
const mount = (attributes, options = STILL) =>
  site.mount(`<cubelab-nanobots mode="try" ${attributes}></cubelab-nanobots>`, options);

async function typeKeys(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** Checks that the level is done, and that its downloads are a problem and a valid trace of the energy on show. */
async function expectFinished(page, roles = ["target"]) {
  assert.match(await prompt(page), /^Done in \d+ steps\. That is (par|[\d,]+ (over|under) par)\./);
  await expand(page, "Details");
  const files = {};
  for (const role of ["trace", ...roles]) files[role] = (await downloaded(page, `Download the ${role}`)).bytes;
  const { fault, totals } = verdictOf(files);
  assert.deepEqual(
    [fault, totals.energy, totals.steps],
    [undefined, String(await read(page, "energy")), await read(page, "steps")],
  );
  return totals;
}

test("level 1 is finished by touch, at par", async () => {
  const page = await mount("", { ...PHONE, deviceScaleFactor: 1, reducedMotion: "reduce" });
  await play(page, "1,0,1; Fill; 2,0,2 top; Halt", { isTouch: true });
  assert.equal(await prompt(page), "A bot may halt only at home, (0, 0, 0).");
  await play(page, "Move; 0,0,0; Halt", { isTouch: true });
  // Four steps of 3 × 5³ + 20, two LMoves of 2 × (2 + 2), and a Fill of 12.
  assert.equal((await expectFinished(page)).energy, "1608");
  assert.match(await prompt(page), /That is par/);
});

test("level 2 is finished by keys alone", async () => {
  const page = await mount(`level="2"`);
  await stage(page).focus();
  await typeKeys(page, "ArrowRight ArrowRight ArrowUp ArrowUp ArrowUp PageUp Enter");
  assert.match(await prompt(page), /^That leaves matter floating/);
  await typeKeys(page, "PageDown Enter PageUp Enter PageUp Enter ArrowRight Enter z Shift+Z");
  await typeKeys(page, "ArrowRight Enter h Enter End");
  assert.match(await prompt(page), /only at home/);
  await typeKeys(page, "Home");
  await expectFinished(page);
});

test("level 3 lets the bot wall itself in, says so, and is finished from outside", async () => {
  const page = await mount(`level="3"`);
  await play(page, "Move; 3,0,3; Fill; layer 0; 4,0,3 top; 3,0,4 top; 2,0,3 top; 3,0,2 top");
  await play(page, "layer 1; 4,1,3 top; 3,1,4 top; 2,1,3 top; 3,1,2 top; 3,1,3 top");
  assert.match(await prompt(page), /^Bot 1 is walled in/);
  await play(page, "Undo; Move; 1,0,1; Fill; 3,1,3 top; Go home");
  await expectFinished(page);
});

test("in level 4 the second bot works in the steps of the first", async () => {
  const page = await mount(`level="4"`);
  await play(page, "1,0,0; 1,0,5 top; 3,0,5 top; 2,0,6 top");
  const steps = await read(page, "steps");
  await play(page, "1,0,0; 5,0,1 top");
  assert.deepEqual(
    [await read(page, "steps"), await prompt(page)],
    [steps, "That took no extra step: the bots work at once."],
  );
  await play(page, "5,0,3 top; 6,0,2 top; Fusion");
  const [{ x, y, z }] = await read(page, "bots");
  await play(page, `${x},${y},${z}`);
  assert.equal((await read(page, "bots")).length, 1);
  await press(page, "Go home");
  assert.equal((await expectFinished(page)).max_bots, 2);
});

const split = (...cells) => cells.map((cell) => `layer 0; ${cell}`).join(";");
const SCRIPTS = {
  5: "1,0,0; 2,0,4 left; 2,3,4 front; 6,0,4 front; 6,3,4 front; 1,4,4 top; 7,4,4 top; Go home",
  6: `${split("7,0,1", "1,0,7", "5,0,0", "0,0,5", "3,0,0", "0,0,3", "2,0,2")}; 3,0,6 left; 6,3,3 top; Go home`,
  7: "5,3,3 top; 5,2,3 top; 4,2,3 top; 1,1,3 left; 1,2,3 top; 2,2,3 top; 3,2,3 top; 3,1,3 top; 3,0,3 top; Go home",
  8: `${split("7,0,1", "5,0,1", "0,0,3", "3,0,1")}; Flip; 1,0,5 front; 9,8,5 top; 1,0,6 front; 9,8,6 top; Go home`,
};
for (const [level, script] of Object.entries(SCRIPTS)) {
  test(`level ${level} is finished with the mouse`, async () => {
    const page = await mount(`level="${level}"`);
    await play(page, script);
    await expectFinished(page, [level >= "7" ? "source" : "target"]);
  });
}

test("level 9 refuses a plane in Low, takes one step in High, and ends in a race that the reader wins", async () => {
  const page = await mount(`level="9"`);
  await play(page, `${split("7,0,1", "5,0,1", "0,0,3", "3,0,1")}; 1,0,5 front; 9,8,5 top`);
  assert.match(await prompt(page), /^That leaves matter floating/);
  await play(page, "Flip; 1,0,5 front; 9,8,5 top; 1,0,6 front; 9,8,6 top; Go home");
  const { high_steps, energy } = await expectFinished(page, ["source"]);
  assert.equal(high_steps, 1);
  await press(page, "Race the planner");
  await ready(page);
  const captions = await page.locator(".caption").allInnerTexts();
  assert.match(captions[0], new RegExp(`^Yours.*wins\\s+${Number(energy).toLocaleString("en")} after`));
  assert.match(captions[1], /^Best/);
  await press(page, "Back to my attempt");
  assert.match(await prompt(page), /^Done in/);
});

test("markers and the cursor are green where the simulator accepts and red where not, with the rule in words", async () => {
  const page = await mount(`level="2"`);
  const project = await projection(page);
  await ready(page);
  const [foot, lamp] = [project([2, 0, 3], "front"), project([4, 1, 3], "front")];
  let picture = await screenshot(page);
  assert.deepEqual([isGreen(picture.at(foot)), isRed(picture.at(lamp))], [true, true]);
  for (const [point, isColour, words] of [
    [foot, isGreen, /^Fill \(2, 0, 3\), after 1 move\.$/],
    [lamp, isRed, /every voxel must be joined to the floor/],
  ]) {
    const before = (await screenshot(page)).near(isColour, point, 25).length;
    await page.mouse.move(point.x, point.y);
    assert.match(await prompt(page), words);
    picture = await screenshot(page);
    assert.ok(picture.near(isColour, point, 25).length > 3 * before);
  }
});

test("an action is animated, and the next one need not wait for it", async () => {
  const page = await mount("", WIDE);
  await play(page, "1,0,1; Fill; 2,0,2 top; Go home");
  await waitForIdle(page);
  const [picture, project] = [await screenshot(page), await projection(page)];
  const [r, g, b] = picture.at(project([2, 0, 2], "top"));
  assert.ok(r > b + 80 && g > b + 50, "the voxel is gold");
  assert.equal(await read(page, "energy"), 1608n);
});

test("an author's model is a level with their crew, rules and planner, and hints finish it", async () => {
  const target = model(6, [
    [2, 0, 2],
    [2, 1, 2],
    [3, 1, 2],
  ]);
  site.files.set("step.mdl", target);
  const page = await mount(`model="step.mdl" crew="2" rules="lightning" planner="sweep"`);
  const tools = await page.getByRole("toolbar").getByRole("button").allInnerTexts();
  assert.deepEqual(tools, ["Move", "Fill", "Fission", "Fusion"]);
  const problem = { target, isLightning: true };
  const par = checked({ ...problem, trace: planTrace(problem, "sweep") }).energy;
  assert.match(await page.locator(".tally").innerText(), new RegExp(`par ${par.toLocaleString("en")}`));
  await stage(page).focus();
  await typeKeys(page, "h Enter h Enter h Enter h Enter");
  await expectFinished(page);
  await press(page, "Back to the replay");
  assert.equal((await read(page, "state")).mode, undefined);
});

test("the Model menu leads to the levels and to the model on show, and a level leads back to a replay", async () => {
  const page = await mount(`level="3"`);
  await press(page, "Back to the replay");
  assert.equal((await read(page, "state")).model, "pagoda");
  await choose(page, "Model", "arch");
  await choose(page, "Model", { label: "This model" });
  assert.deepEqual(await read(page, "state"), { model: "arch", mode: "try" });
  await choose(page, "Level", { label: "5. A line" });
  assert.deepEqual(await read(page, "state"), { mode: "try", level: "5" });
});

test("an author's attempt is gone on from, and a wrong one or a wrong level is refused with its cause", async () => {
  site.files.set("begun.txt", "LMove <1,0,0> <0,0,1>\nFill <1,0,1>");
  site.files.set("floats.txt", "SMove <0,2,0>\nFill <1,0,1>");
  const page = await mount(`attempt="begun.txt"`);
  assert.deepEqual([await read(page, "steps"), await prompt(page)], [2, "The work is done. Go home and halt."]);
  await setAttributes(page, { attempt: "floats.txt" });
  assert.match(await alertText(page), /^floats\.txt: step 2: That leaves matter floating/);
  await setAttributes(page, { attempt: null, level: "10" });
  assert.match(await alertText(page), /level="10".*1 to 9/);
  assert.equal(await read(page, "steps"), 2);
});

test("at 320 px nothing is clipped, every control suits a finger, and axe finds no fault", async () => {
  const phone = { ...PHONE, viewport: { width: 320, height: 740 }, deviceScaleFactor: 1, reducedMotion: "reduce" };
  for (const [attributes, buttons] of [
    [`level="9"`, ["Hint", "Do it", "Hint"]],
    [`model="box"`, ["Fission", "Details"]],
    ["", ["Fill", "Hint", "Do it", "Hint", "Do it", "Go home"]],
  ]) {
    const page = await mount(attributes, phone);
    for (const name of buttons) await press(page, name);
    await ready(page);
    const small = (await shownControls(page)).filter(({ width, height }) => Math.min(width, height) < 43.5);
    const faults = [await clippedText(page), await layoutFaults(page), await accessibilityFaults(page), small];
    assert.deepEqual(faults.flat(), [], attributes);
  }
});
