// What the guided tour claims, and the marks on a followed or a blamed bot.

import assert from "node:assert/strict";
import { test } from "node:test";
import { read, ready, stage, waitForIdle } from "./support/figure.js";
import { centreOf, choose, findOnStage, model, mountFiles, seek, WIDE } from "./support/nanobots.js";
import { isRed, isViolet } from "./support/pixels.js";
import { site } from "./support/suite.js";

const STILL = { ...WIDE, reducedMotion: "reduce" };
const mountStop = (stop) => site.mount(`<cubelab-nanobots tour="${stop}"></cubelab-nanobots>`, STILL);

/** Runs in the page. Records the text of the pictures' labels. */
function spyOnLabels() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.labels = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    window.labels.push(text);
    fillText.call(this, text, x, y);
  };
}

test("the stop on hollows has a key with a colour for each depth", async () => {
  const page = await mountStop(2);
  const key = page.locator(".legend .swatches").first();
  assert.deepEqual((await key.innerText()).match(/depth \d/g), ["depth 1", "depth 2", "depth 3"]);
  const colours = await key.locator("i").evaluateAll((all) => all.map((it) => getComputedStyle(it).backgroundColor));
  assert.equal(new Set(colours).size, 3);
  await choose(page, "Model", "rooms");
  assert.equal((await key.innerText()).trim(), "hollows");
});

test("the stop on shards saves the steps that it says", async () => {
  const page = await mountStop(5);
  const card = page.getByRole("region", { name: "Guided tour" });
  const [, saved] = /saves (\d+) steps/.exec(await card.innerText());
  const [steps, energy] = [await read(page, "steps"), await read(page, "energy")];
  await choose(page, "Sharding", "vertical");
  assert.equal(await read(page, "steps"), steps + Number(saved));
  assert.ok((await read(page, "energy")) > energy);
  assert.match(await card.innerText(), new RegExp(`${steps + Number(saved)} steps, [\\d,]+ energy`));
});

test("the stop on wormholes begins with a bot sealed in but for a wormhole, and it is seen to fly out", async () => {
  const page = await mountStop(8);
  // The domes of `shells` end at 0.33, 0.64 and 0.96 of this measure.
  const radius = ({ x, y, z }) => Math.hypot(x - 13, 0.8 * (y + 0.5), z - 13) / 12.5;
  const escaper = async () => (await read(page, "bots"))[0];
  const voxels = () => page.evaluate(() => window.figure.shadowRoot.querySelectorAll(".stats dd")[2].textContent);
  const [start, before] = [await read(page, "step"), await voxels()];
  const [inside, first] = [await escaper(), centreOf(await findOnStage(page, isViolet))];
  assert.ok(radius(inside) < 0.52, JSON.stringify(inside));
  await seek(page, start + 6);
  assert.ok(radius(await escaper()) > 0.96);
  const last = centreOf(await findOnStage(page, isViolet));
  assert.ok(last.y < first.y - 40, "the bot's number and trail rise");
  await seek(page, Infinity);
  // The passages of the outer domes, and nothing else, were still open.
  const count = (text) => Number(text.replace(",", ""));
  assert.equal(count(await voxels()) - count(before), 3);
});

test("a link to a figure that is taller than the window shows its top, each time", async () => {
  const page = await site.visit("nanobots.html", { viewport: { width: 700, height: 480 }, reducedMotion: "reduce" });
  const next = page.getByRole("button", { name: "Next", exact: true });
  for (let time = 0; time < 2; time++) {
    await page.getByRole("link", { name: "take the guided tour" }).click();
    await next.waitFor();
    const { y, height } = await next.boundingBox();
    assert.ok(y >= 0 && y + height < 480, `the button is at ${y}`);
  }
});

test("a followed bot has a ring round it, which a highlighted one lacks", async () => {
  const page = await mountFiles({ model: model(40, [[20, 0, 20]]), trace: "Wait; Halt" }, `ghost="off"`, STILL);
  const marked = async () => (await waitForIdle(page), (await findOnStage(page, isViolet)).length);
  await stage(page).press("b");
  const followed = await marked();
  await stage(page).press("b");
  await page.evaluate(() => window.figure.show({ highlight: "bot 1" }));
  const highlighted = await marked();
  assert.ok(highlighted > 50 && followed > highlighted + 250, `${followed} and ${highlighted}`);
});

test("the bot that left matter floating is red, with the command of the step before", async () => {
  const trace = "Fission 1 0 0 0 \n Wait; SMove 4 0 0 \n Wait; Fill 1 1 0 \n Wait; SMove 0 0 3";
  const page = await mountFiles({ model: model(8, [[6, 0, 1]]), trace }, `step="3" camera="0,0,16,4,1,0"`, {
    ...STILL,
    init: spyOnLabels,
  });
  await ready(page);
  assert.deepEqual([...new Set(await page.evaluate(() => window.labels))].sort(), ["bot 2: Fill <1,1,0>", "floating"]);
  // Only bot 2, at (5, 0, 0), reaches this low.
  const { y, height } = await stage(page).boundingBox();
  const low = (await findOnStage(page, isRed)).filter((pixel) => pixel.y > y + height / 2 + 32);
  assert.ok(low.length > 300, `${low.length} red pixels`);
});
