import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults, layoutFaults } from "./support/audits.js";
import { drop } from "./support/drop.js";
import { distance, explanation, project, targetField, widthOf } from "./support/expogo.js";
import { alertText, read, ready, setAttributes, stage, waitForIdle } from "./support/figure.js";
import { manualClock, setTime } from "./support/init-scripts.js";
import { press } from "./support/input.js";
import { isGreen, isRed, isViolet, screenshot } from "./support/pixels.js";
import { PHONE } from "./support/samples.js";
import { site } from "./support/suite.js";

const mount = (attributes, options) => site.mount(`<cubelab-expogo ${attributes}></cubelab-expogo>`, options);

/** Advances `manualClock`, in frames short enough for playback to keep up. */
async function advance(page, milliseconds) {
  const start = await page.evaluate(() => window.time);
  for (let time = 0; time < milliseconds; time += 400) await setTime(page, start + time);
  await setTime(page, start + milliseconds);
}

test("halving shows the rejected jump, then moves the origin, then shrinks the plane, and goes back", async () => {
  const page = await mount(`target="2,3" mode="halving"`, { init: manualClock });
  const isMarked = async (colour, x, y) =>
    (await screenshot(page)).near(colour, await project(page, x, y), 16).length > 20;
  const [origin, width] = [await project(page, 0, 0), await widthOf(page, 1)];
  assert.match(
    await explanation(page),
    /Jump 1 of 3.*north and halving leaves \(1, 1\), an even sum.*jump south, which leaves \(1, 2\)/,
  );
  assert.ok((await isMarked(isRed, 0, 1)) && (await isMarked(isGreen, 0, -1)));

  await press(page, "Step forward");
  await advance(page, 1240);
  assert.ok(distance(await project(page, 0, -1), origin) < 1, "the landing has taken the origin's place");
  assert.ok(Math.abs((await widthOf(page, 1, 0, -1)) - width) < 1);
  await advance(page, 800);
  assert.ok(Math.abs((await widthOf(page, 2, 0, -1)) - width) < 1, "two cells are now as wide as one was");
  assert.match(await explanation(page), /Jump 2 of 3.*The target is at \(1, 2\)/);
  assert.ok(await isMarked(isRed, -2, -1));

  await press(page, "Step back");
  await advance(page, 2100);
  assert.ok(distance(await project(page, 0, 0), origin) < 1);
  assert.match(await explanation(page), /Jump 1 of 3/);
});

test("following the bits shows the conflict and a carry that ripples in time with the hop, both ways", async () => {
  const page = await mount(`target="7,2" mode="bits"`, { init: manualClock });
  const rows = async () => (await page.locator(".bits div").allTextContents()).map((row) => row.replace(/[^01]/g, ""));
  assert.deepEqual(await rows(), ["0111", "0010"]);
  assert.deepEqual(await page.locator(".bits .conflict").allTextContents(), ["1", "1"]);
  assert.match(await explanation(page), /two ones: a conflict. So jump away, west/);

  await press(page, "Step forward");
  const seen = new Set();
  for (let frame = 0; frame < 7; frame++) {
    await advance(page, 200);
    seen.add((await rows())[0]);
  }
  assert.deepEqual([...seen], ["0111", "0110", "0100", "0000", "1000"]);
  assert.ok((await screenshot(page)).near(isViolet, await project(page, -1, 0)).length > 10);
  await stage(page).press("Comma");
  await advance(page, 1400);
  assert.deepEqual(await rows(), ["0111", "0010"]);
});

test("the reader jumps by button, key and click, with undo and hints, and is told what went wrong", async () => {
  const page = await mount(`target="2,3" mode="try"`, { reducedMotion: "reduce" });
  await press(page, "East");
  assert.match(await explanation(page), /Out of reach now: x is 1 off, but every jump from here on is a multiple of 2/);
  await press(page, "Undo");
  await stage(page).press("ArrowUp");
  assert.match(await explanation(page), /^N\s*Out of reach now: counting in 2s, the target is \(1, 1\) away/);
  await stage(page).press("Backspace");
  await press(page, "Hint");
  assert.match(await explanation(page), /goes south/);
  await waitForIdle(page);
  const south = await project(page, 0, -1);
  assert.ok((await screenshot(page)).near(isGreen, south, 34).length > 20);
  await page.mouse.click(south.x, south.y);
  for (const name of ["East", "North"]) await press(page, name);
  assert.match(await explanation(page), /^SEN\s*You made it, by the shortest path/);

  await setAttributes(page, { target: "1,0" });
  for (const name of ["West", "East"]) await press(page, name);
  assert.match(await explanation(page), /in 2 jumps. It can be done in 1/);
});

test("pasted Code Jam input is answered, each answer draws its path, and a wrong line is named", async () => {
  const page = await mount("", { permissions: ["clipboard-read", "clipboard-write"] });
  await press(page, "Code Jam");
  const input = page.getByRole("textbox", { name: "Code Jam input" });
  await page.evaluate(() => navigator.clipboard.writeText("3\r\n2\t3\r\n\r\n−2,−3\r\n+1 1"));
  await input.press("ControlOrMeta+v");
  assert.deepEqual(await page.getByRole("listitem").allInnerTexts(), [
    "Case #1: SEN",
    "Case #2: NWS",
    "Case #3: IMPOSSIBLE",
  ]);
  await press(page, "Case #2: NWS");
  assert.equal(await read(page, "path"), "NWS");
  assert.ok((await screenshot(page)).near(isViolet, await project(page, -2, 1)).length > 10);
  await press(page, "Copy");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^Case #1: SEN\nCase #2/);

  await input.fill("2\n2 3\n4 <b>");
  assert.equal(await page.locator(".answers").innerText(), 'line 3: "<b>" is not a whole number');
  await input.fill("3\n2 3");
  assert.match(await page.locator(".answers").innerText(), /line 1 gives the number of cases as 3/);
});

test("a dropped file of many cases is listed a page at a time, and a wrong one changes nothing", async () => {
  const page = await mount("");
  const cases = Array.from({ length: 100_000 }, (_, index) => `${index} 3`);
  await drop(page, { "big.in": Buffer.from(`\ufeff100000\r\n${cases.join("\r\n")}`, "utf16le") });
  assert.equal(await page.getByRole("listitem").nth(2).innerText(), "Case #3: SEN");
  await press(page, "Later cases");
  await page.getByRole("button", { name: /^Case #101:/ }).click();
  assert.equal(await targetField(page).inputValue(), "100, 3");
  await drop(page, { "bad.in": "1\n2 x" });
  assert.equal(await alertText(page), 'bad.in: line 2: "x" is not a whole number');
  assert.ok(await page.getByText("101–200 of 100,000").isVisible());
});

test("every mode passes axe and fits a narrow phone, and a wrong one says what is allowed", async () => {
  const page = await mount(`target="1000,-777" map="jumps"`, {
    ...PHONE,
    viewport: { width: 320, height: 640 },
    colorScheme: "dark",
  });
  for (const mode of ["Halving", "Bits", "Try it", "Code Jam", "Path"]) {
    await page.getByRole("combobox", { name: "Mode" }).selectOption(mode);
    await ready(page);
    assert.deepEqual(await accessibilityFaults(page), [], mode);
    assert.deepEqual(await layoutFaults(page), [], mode);
  }
  await setAttributes(page, { mode: "guess", target: "2,3" });
  assert.equal(await alertText(page), 'mode="guess": use path, halving, bits, try, cases');
  assert.equal(await read(page, "path"), "SEN");
});
