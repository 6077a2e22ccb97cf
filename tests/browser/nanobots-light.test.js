// The nanobots' light, materials and bots, as they are drawn.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setAttributes, stage, waitForFrames, waitForIdle } from "./support/figure.js";
import { spyOnGraphics } from "./support/init-scripts.js";
import { box, centreOf, findOnStage, isVisor, model, mountFiles, seek, TOWERS } from "./support/nanobots.js";
import { isGreen, isRed, isViolet, isVivid } from "./support/pixels.js";
import { site } from "./support/suite.js";

const SMALL = { viewport: { width: 620, height: 700 } };
const END = `step="999999999"`;
const TOWER = model(16, box([9, 0, 3], [11, 9, 5]));
/** From above, with x to the right and z up the picture. */
const ABOVE = `camera="0,88,50,8,0,8"`;

const brightness = ([r, g, b]) => (r + g + b) / 3;
const isGrey = (colour) => Math.max(...colour) - Math.min(...colour) < 25;
const isShadow = (colour) => isGrey(colour) && brightness(colour) > 120 && brightness(colour) < 205;
const extent = (pixels, axis) => Math.max(...pixels.map((at) => at[axis])) - Math.min(...pixels.map((at) => at[axis]));

test("a tower casts a shadow away from the sun, as long as what is built and shown of it", async () => {
  const page = await mountFiles({ model: TOWER }, `${END} ${ABOVE} ghost="off" controls="none"`, SMALL);
  const tower = centreOf(await findOnStage(page, isVivid));
  const shadow = await findOnStage(page, isShadow);
  const centre = centreOf(shadow);
  assert.ok(shadow.length > 3000 && centre.x < tower.x - 25 && centre.y < tower.y - 45, JSON.stringify(centre));

  await setAttributes(page, { layer: "4" });
  const share = extent(await findOnStage(page, isShadow), "y") / extent(shadow, "y");
  assert.ok(share > 0.45 && share < 0.8, `half the tower has ${share} of the shadow`);
  await seek(page, 0);
  await waitForIdle(page);
  assert.ok((await findOnStage(page, isShadow)).length < 0.05 * shadow.length);
});

test("a shadow falls on the model too", async () => {
  const slab = box([1, 0, 1], [14, 0, 14]);
  const isDim = (colour) => isVivid(colour) && brightness(colour) < 125;
  const counts = [];
  for (const voxels of [slab, [...slab, ...box([9, 1, 3], [11, 9, 5])]]) {
    const page = await mountFiles({ model: model(16, voxels) }, `${END} ${ABOVE} controls="none"`, SMALL);
    counts.push((await findOnStage(page, isDim)).length);
  }
  assert.ok(counts[1] > counts[0] + 3000, String(counts));
});

test("at rest the shadow's edge softens, and then nothing more is drawn", async () => {
  const page = await mountFiles({ model: TOWER }, `${END} ${ABOVE} controls="none"`, { ...SMALL, init: spyOnGraphics });
  const penumbra = () =>
    stage(page).evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) count += data[at] > 195 && data[at] < 222 && data[at + 2] > 190;
      return count;
    });
  await waitForIdle(page);
  const [refined, pictures] = [await penumbra(), await page.evaluate(() => window.pictures)];
  await waitForFrames(page, 60);
  assert.equal(await page.evaluate(() => window.pictures), pictures);

  // A change is drawn as a draft, which is held here by stopping the frames that would refine it.
  await page.evaluate(async () => {
    await window.figure.seek(window.figure.steps - 1);
    window.requestAnimationFrame = () => 0;
  });
  const draft = await penumbra();
  assert.ok(refined > 2 * draft && draft > 0, `${draft} pixels of penumbra, then ${refined}`);
});

test("the pagoda is red under dark roofs, and the willow is green over a brown trunk", async () => {
  const isSlate = ([r, , b]) => b > r + 12 && b < 125;
  const isBrown = ([r, g, b]) => r > g + 25 && g > b + 8 && r < 170;
  for (const [name, ...materials] of [
    ["pagoda", isRed, isSlate],
    ["willow", isGreen, isBrown],
  ]) {
    const markup = `<cubelab-nanobots model="${name}" planner="sweep" ${END}></cubelab-nanobots>`;
    const page = await site.mount(markup, SMALL);
    for (const matches of materials) assert.ok((await findOnStage(page, matches)).length > 2500, name);
    await setAttributes(page, { colour: "height" });
    assert.ok((await findOnStage(page, name === "pagoda" ? isRed : isBrown)).length < 100);
  }
});

test("a bot is quiet until it is hovered or followed, or trails are asked for", async () => {
  const trace = "SMove 4 0 0\nSMove 0 0 4\nWait\nSMove 0 0 -4\nSMove -4 0 0\nHalt";
  const page = await mountFiles({ model: model(8, []), trace }, `step="2"`, SMALL);
  const marked = async () => (await findOnStage(page, isViolet)).length;
  const bot = centreOf(await findOnStage(page, isVisor));
  assert.equal(await marked(), 0);
  await page.mouse.move(bot.x, bot.y);
  assert.ok((await marked()) > 150);
  await page.mouse.move(bot.x + 120, bot.y - 120);
  assert.equal(await marked(), 0);
  await setAttributes(page, { trails: "" });
  assert.ok((await marked()) > 150);
  await setAttributes(page, { trails: null });
  await page.mouse.click(bot.x, bot.y);
  assert.match(await page.locator(".note").innerText(), /^Bot 1 is /);
});

test("a bot above a cut does not hide the layer", async () => {
  const trace = "SMove 0 5 0\nSMove 0 -5 0\nHalt";
  const files = { source: TOWERS.model, model: TOWERS.model, trace };
  const page = await mountFiles(files, `step="1" camera="-35,20,25" controls="none"`, SMALL);
  assert.ok((await findOnStage(page, isVisor)).length > 100);
  await setAttributes(page, { layer: "1" });
  assert.equal((await findOnStage(page, isVisor)).length, 0);
});
