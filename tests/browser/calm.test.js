// What Nanobots and Expogo show at first, and how their controls behave on a small screen and by keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clippedText, layoutFaults, shownControls } from "./support/audits.js";
import { read, ready, setAttributes, stage } from "./support/figure.js";
import { press } from "./support/input.js";
import { showTab, WIDE } from "./support/nanobots.js";
import { PHONE, SAMPLES } from "./support/samples.js";
import { site } from "./support/suite.js";

const phone = (width) => ({
  ...PHONE,
  viewport: { width, height: 740 },
  deviceScaleFactor: 1,
  reducedMotion: "reduce",
});
const names = async (page) => (await shownControls(page)).map(({ name }) => name);
const focused = (page) => page.evaluate(() => window.figure.shadowRoot.activeElement?.ariaLabel);

for (const name of ["expogo", "nanobots"]) {
  test(`${name} opens with the picture on 70% of its card, and on a phone with at most 12 controls`, async (t) => {
    for (const options of [WIDE, phone(375)]) {
      const page = await site.mount(SAMPLES[name], options);
      const [picture, card] = await Promise.all([stage(page), page.locator(".card")].map((part) => part.boundingBox()));
      const share = (picture.width * picture.height) / (card.width * card.height);
      const atRest = await names(page);
      await stage(page).focus();
      await page.waitForFunction(
        (camera) => getComputedStyle(camera).opacity === "1",
        await page.locator(".camera").elementHandle(),
      );
      const inUse = await names(page);
      const message = `${options.viewport.width} px: ${(100 * share).toFixed(1)}%, ${atRest.length} controls, ${inUse.length} in use`;
      t.diagnostic(message);
      assert.ok(share >= 0.7 && (options === WIDE || inUse.length <= 12), message);
    }
  });
}

test("at 320 px no mode clips its text, and every control is 44 px for a finger", async () => {
  const check = async (page, what) => {
    await ready(page);
    const small = (await shownControls(page)).filter(({ width, height }) => Math.min(width, height) < 43.5);
    // The listing and the editor's line numbers scroll.
    const clipped = (await clippedText(page)).filter((text) => !/^(div\.listing|pre\.):/.test(text));
    assert.deepEqual([...clipped, ...(await layoutFaults(page)), ...small], [], what);
  };
  let page = await site.mount(`<cubelab-expogo target="4,4" map="jumps"></cubelab-expogo>`, phone(320));
  await check(page, "no path");
  for (const mode of ["halving", "bits", "try", "cases"]) {
    await setAttributes(page, { mode, target: mode === "bits" ? "1000000,-999" : "-14,19" });
    await check(page, mode);
  }
  await press(page, "Try an example");
  await check(page, "answers");
  await setAttributes(page, { mode: "path" });
  await press(page, "Options");
  await check(page, "options");
  await setAttributes(page, { controls: "no-panel" });
  await check(page, "options on the figure");

  page = await site.mount(
    `<cubelab-nanobots model="staircase" resolution="12" planner="worms" compare="sweep" step="9"></cubelab-nanobots>`,
    phone(320),
  );
  await press(page, "Chart and speed");
  for (const tab of ["View", "Plan", "Bots", "Profile", "Files", "Trace"]) {
    await showTab(page, tab);
    await check(page, tab);
  }
  await press(page, "Edit the trace");
  await check(page, "the editor");
  for (const name of ["Create", "Box", "Word", "Import"]) {
    await press(page, name);
    await check(page, name);
  }
  await check(await site.mount(`<cubelab-nanobots tour="4"></cubelab-nanobots>`, phone(320)), "tour");
});

test("with no controls, nothing lies over the picture", async () => {
  for (const name of ["expogo", "nanobots"]) {
    const page = await site.mount(SAMPLES[name].replace(">", ` controls="none">`), WIDE);
    assert.equal(await page.locator("[data-overlay]:visible").count(), 0, name);
  }
});

test("a control that an author names is on show without a press", async () => {
  for (const [name, controls, expected] of [
    ["expogo", "camera legend timeline", ["Zoom in", "Flat, from above", "Follow hop by hop", "Map", "Keep"]],
    ["nanobots", "all camera legend panel", ["Zoom in", "Colour", "Layer", "Plan"]],
  ]) {
    const page = await site.mount(SAMPLES[name], WIDE);
    const missing = async () => {
      const shown = await names(page);
      return expected.filter((name) => !shown.includes(name));
    };
    assert.deepEqual(await missing(), expected);
    await setAttributes(page, { controls });
    await page
      .locator(".camera")
      .evaluate((camera) => Promise.all(camera.getAnimations().map(({ finished }) => finished)));
    assert.deepEqual(await missing(), []);
  }
});

test("the flat view and the trails are one press away, and are part of the state", async () => {
  for (const [name, opener, label, attribute] of [
    ["expogo", "Options", "Flat, from above", "flat"],
    ["nanobots", "Details", "Bot numbers and trails", "trails"],
  ]) {
    const page = await site.mount(SAMPLES[name], WIDE);
    const box = page.getByRole("checkbox", { name: label });
    await press(page, opener);
    assert.equal((await read(page, "state"))[attribute], undefined);
    await box.check();
    assert.equal((await read(page, "state"))[attribute], "");
    await box.uncheck();
    await setAttributes(page, { [attribute]: "" });
    assert.ok(await box.isChecked());
  }
});

test("when a pressed button goes, the focus goes to its panel, or else to the picture", async () => {
  const page = await site.mount(SAMPLES.nanobots, WIDE);
  const enter = async (name) => {
    await page.getByRole("button", { name, exact: true }).press("Enter");
    await ready(page);
    return focused(page);
  };
  await showTab(page, "Files");
  assert.equal(await enter("The default trace"), "Files panel");
  assert.equal(await enter("End the race"), "Files panel");
  await page.keyboard.press("i");
  assert.match(await focused(page), /^Construction site/);
  assert.match(await enter("Create"), /^Voxel editor/);
  assert.match(await enter("Back to the replay"), /^Construction site/);
  await page.getByRole("button", { name: "Play" }).focus();
  await setAttributes(page, { controls: "no-timeline" });
  assert.match(await focused(page), /^Construction site/);
});

test("Copy says that it copied, or that it could not", async () => {
  const page = await site.newPage(`<cubelab-expogo mode="cases"></cubelab-expogo>`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.getByRole("textbox", { name: "Code Jam input" }).fill("1\n2 3");
  await press(page, "Copy");
  await page.getByRole("button", { name: "Copied", exact: true }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "Case #1: SEN\n");
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("denied"))));
  await press(page, "Copy");
  await page.getByRole("button", { name: "Not copied" }).waitFor();
  assert.equal(await page.getByRole("alert").innerText(), "Not copied: denied");
});
