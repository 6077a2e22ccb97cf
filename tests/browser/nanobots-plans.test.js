import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults } from "./support/audits.js";
import { drop } from "./support/drop.js";
import { alertText, errors, read, ready, setAttributes } from "./support/figure.js";
import { press } from "./support/input.js";
import { centreOf, choose, downloaded, findOnStage, isPink, picture, seek, showTab, WIDE } from "./support/nanobots.js";
import { PHONE } from "./support/samples.js";
import { site } from "./support/suite.js";

const mount = (attributes, options = {}) =>
  site.mount(`<cubelab-nanobots ${attributes}></cubelab-nanobots>`, { ...WIDE, reducedMotion: "reduce", ...options });
async function mountAtPlan(attributes, options) {
  const page = await mount(attributes, options);
  await showTab(page, "Plan");
  return page;
}
const overlay = (page, name) => page.getByRole("checkbox", { name });
const finalEnergy = async (page) => (await seek(page, Infinity), read(page, "energy"));
const isYellow = ([r, g, b]) => r > 150 && g > 0.72 * r && g < 0.86 * r && b < 0.4 * r;
const isOrange = ([r, g, b]) => r > 150 && g > 0.45 * r && g < 0.66 * r && b < 0.3 * r;
const isMint = ([r, g, b]) => g > r + 70 && g > b + 15;

test("Worms plans again for another crew or sharding, and keeps the reader's place", async () => {
  const page = await mountAtPlan(`model="umbrella" planner="worms" crew="4" overlays="shards"`);
  const angled = await finalEnergy(page);
  const axisDrift = async () => {
    const axis = await findOnStage(page, ([r, g, b]) => r < 45 && g < 50 && b < 65 && b > r);
    const middle = centreOf(axis).y;
    return centreOf(axis.filter(({ y }) => y < middle)).x - centreOf(axis.filter(({ y }) => y > middle)).x;
  };
  assert.ok((await axisDrift()) > 25, "the axis leans with the handle");
  await choose(page, "Sharding", "vertical");
  assert.equal(await read(page, "step"), await read(page, "steps"));
  assert.ok(Math.abs(await axisDrift()) < 8 && (await read(page, "energy")) !== angled);

  await page.getByRole("slider", { name: "Number of bots" }).press("ArrowRight");
  await seek(page, (await read(page, "steps")) / 2);
  assert.equal((await read(page, "bots")).length, 5);
  const curve = page.getByRole("img", { name: /Predicted energy/ });
  await curve.click({ position: { x: 2, y: 20 } });
  assert.ok((await finalEnergy(page)) > 2n * angled && (await overlay(page, "Shards (1)").isChecked()));
  await press(page, "Auto: let the planner choose");
  await ready(page);
  const [, least] = /least with (\d+)/.exec(await curve.getAttribute("aria-label"));
  assert.ok(await overlay(page, `Shards (${least})`).isChecked());
  assert.deepEqual(await accessibilityFaults(page), []);
});

test("each overlay draws its own thing, and goes away again", async () => {
  const page = await mountAtPlan(`model="box" planner="worms" crew="1" cut="0,7" colour="bot" step="99999"`);
  for (const [attributes, name, matches] of [
    [{}, "Surface", isMint],
    [{}, "Hollows (1)", isYellow],
    [{ cut: null }, "Wormholes (1)", isPink],
    [{ model: "chandelier", colour: null }, /Yarns \([1-9]/, isOrange],
  ]) {
    await setAttributes(page, attributes);
    const before = await picture(page);
    assert.ok((await findOnStage(page, matches)).length < 20, `no ${name} yet`);
    await overlay(page, name).check();
    assert.ok((await findOnStage(page, matches)).length > 300, String(name));
    await overlay(page, name).uncheck();
    assert.equal(await picture(page), before);
  }
  await setAttributes(page, { overlays: "yarns sparkles" });
  assert.match(await alertText(page), /use any of surface, hollows, shards, yarns, wormholes, boxes/);
});

test("a plan downloads as an .nbt that replays to the same energy, with its commands in words", async () => {
  const page = await mountAtPlan(`model="arch" planner="worms" crew="2" resolution="12"`);
  const energy = await finalEnergy(page);
  const { name, bytes } = await downloaded(page, "Download .nbt");
  await showTab(page, "Bots");
  await seek(page, 12);
  assert.match(await page.getByRole("table").innerText(), /filling layer \d+ of its shard/i);
  await drop(page, { [name]: bytes });
  assert.deepEqual([name, await finalEnergy(page)], ["arch.nbt", energy]);
  await seek(page, 12);
  await press(page, "Follow bot 2");
  assert.match(
    await page.locator(".note").innerText(),
    /^Bot 2 is (filling the voxel at|flying to) \(\d+, \d+, \d+\)$/,
  );
});

test("a gallery model comes at any resolution, and two planners race on it", async () => {
  const page = await mountAtPlan(`model="sponge" planner="worms"`);
  await page.getByRole("textbox", { name: "Exact resolution" }).fill("11");
  await page.keyboard.press("Enter");
  await ready(page);
  await choose(page, "Race against", "sweep");
  const energy = await finalEnergy(page);
  const [worms, sweep] = await page.locator(".caption").allInnerTexts();
  assert.match(worms, new RegExp(`Worms · wins\\s+${energy.toLocaleString("en")} after`));
  const [, ratio, spent] = /Sweep · costs ([\d.]+)× as much\s+([\d,]+) after/.exec(sweep);
  assert.ok(Math.abs(Number(spent.replaceAll(",", "")) / Number(energy) / ratio - 1) < 0.01);
  await showTab(page, "Files");
  assert.equal((await downloaded(page, "Download the model as .mdl")).bytes[0], 11);
});

test("planning shows its progress, and can be cancelled and started again", async () => {
  const init = () => {
    window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        const isHeld = ({ data }) => !window.isFree && (data.result || data.args?.[0] > 0.5);
        this.addEventListener("message", (event) => isHeld(event) && event.stopImmediatePropagation());
      }
    };
  };
  const page = await mount(`model="rook" planner="worms"`, { init, isAwaited: false });
  await page.locator("progress[aria-label=Planning][value^='0.']").waitFor();
  await press(page, "Cancel");
  assert.deepEqual([await read(page, "steps"), await errors(page)], [0, []]);
  await page.evaluate(() => (window.isFree = true));
  await press(page, "Start again");
  assert.ok((await read(page, "steps")) > 50);
});

test("the tour shows each of the eight algorithms at work, on a phone too", async () => {
  // Otherwise a stop plays on, and its words change before they are read.
  const page = await mount(`tour`, { ...PHONE, reducedMotion: "reduce" });
  for (const [title, shown] of [
    ["Surface", isMint],
    ["Hollows", isYellow],
    ["Yarns", /Bot 1 is spinning a yarn/],
    ["How many bots", /least with \d+ bots/],
    ["Shards", /Angled axis/],
    ["Collisions", /Bot \d+ is waiting for (bot \d+ to ground this part|another bot)/],
    ["Filling", /Bot 1 is (filling|helping)/],
    ["Wormholes", /Bot \d is plugging a wormhole/],
  ]) {
    await ready(page);
    const card = await page.getByRole("region", { name: "Guided tour" }).innerText();
    assert.ok(card.includes(`of 8\n${title}`), card);
    assert.ok(shown instanceof RegExp ? shown.test(card) : (await findOnStage(page, shown)).length > 300, card);
    if (title === "How many bots") assert.deepEqual(await accessibilityFaults(page), []);
    await press(page, title === "Wormholes" ? "Finish" : "Next");
  }
  await ready(page);
  assert.deepEqual([await page.getByRole("button", { name: "Create" }).count(), await errors(page)], [1, []]);
});

test("each of the four planners can be chosen, and two have a box cover to show", async () => {
  const page = await mountAtPlan(`model="rook" resolution="20" planner="sweep" overlays="boxes"`);
  const energies = [await finalEnergy(page)];
  for (const planner of ["worms", "pillars", "best"]) {
    await choose(page, "Planner", planner);
    energies.push(await read(page, "energy"));
    assert.equal(await overlay(page, "Box cover").count(), planner === "worms" ? 0 : 1);
  }
  assert.ok(new Set(energies).size === 4 && energies.every((energy) => energy >= energies[3]), String(energies));
  const isRose = ([r, g, b]) => r > g + 40 && b > g + 15;
  assert.ok((await findOnStage(page, isRose)).length > 1000);
  await overlay(page, "Box cover").uncheck();
  assert.ok((await findOnStage(page, isRose)).length < 20);
});

test("several workers improve a plan until the reader stops them and keeps the best", async () => {
  const init = () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
  const page = await mountAtPlan(`model="rook" resolution="24"`, { init });
  const first = await finalEnergy(page);
  await page.evaluate(() => window.figure.setAttribute("seconds", "600"));
  await page.locator(".improving .good").waitFor();
  const [, shown] = /Searching in 2 workers\s+([\d,]+)/.exec(await page.locator(".improving").innerText());
  await press(page, "Stop and keep the best");
  const kept = await finalEnergy(page);
  assert.ok(kept <= BigInt(shown.replaceAll(",", "")) && kept < first);
  while (page.workers().length > 0) await page.waitForTimeout(100);

  const { name, bytes } = await downloaded(page, "Download .nbt");
  await drop(page, { [name]: bytes });
  assert.deepEqual([await finalEnergy(page), await errors(page)], [kept, []]);
});

test("a search in several workers goes through its rounds, and ends with a plan that keeps to the bound", async () => {
  const init = () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
  const page = await mountAtPlan(`model="rook" resolution="24"`, { init });
  const first = await finalEnergy(page);
  const stepsAndBound = async () => {
    const text = await page.getByText(/No plan can have fewer/).innerText();
    return /in (\d+) steps\. No plan can have fewer than (\d+)\./.exec(text).slice(1).map(Number);
  };
  const [firstSteps, bound] = await stepsAndBound();
  await press(page, "Improve");
  await page.locator(".improving").waitFor();
  await page.locator(".improving").waitFor({ state: "detached" });
  assert.ok((await finalEnergy(page)) < first);
  const [steps, sameBound] = await stepsAndBound();
  assert.ok(bound === sameBound && bound > 1 && bound <= steps && steps <= firstSteps);
  assert.deepEqual(await errors(page), []);
});
