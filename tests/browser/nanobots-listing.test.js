// The Trace and Profile tabs: the listing, the editor, and where the time went.
import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults } from "./support/audits.js";
import { errors, read, ready } from "./support/figure.js";
import { press } from "./support/input.js";
import { choose, downloaded, model, mountFiles, seek, showTab, TOWERS, voxelCount } from "./support/nanobots.js";
import { screenshot } from "./support/pixels.js";
import { Reader } from "./support/reader.js";

const DOT = model(4, [[1, 0, 1]]);
/** Three million steps: SMove <1,0,0>, Wait and SMove <-1,0,0> over and over. Then Fill <1,0,1> and Halt. */
const LONG = Buffer.concat([Buffer.alloc(5e6, Buffer.from([0x14, 16, 0xfe, 0x14, 14])), Buffer.from([0xbb, 0xff])]);
const longRow = (step) => `${step.toLocaleString("en")} ${["SMove <-1,0,0>", "SMove <1,0,0>", "Wait"][step % 3]}`;

const editor = (page) => page.getByRole("textbox", { name: "The trace as text" });
const verdict = (page) => ready(page).then(() => page.locator(".verdict p").innerText());

/** The rows that are wholly in view, and the chosen one of them. */
async function rowsInView(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await ready(page);
  return page.getByRole("listbox").evaluate((list) => {
    const { top, bottom } = list.getBoundingClientRect();
    const isInView = (row) => row.getBoundingClientRect().top >= top && row.getBoundingClientRect().bottom <= bottom;
    const rows = [...list.querySelectorAll("[role=option]")].filter(isInView);
    const text = (row) => row?.innerText.replace(/\s+/g, " ");
    return { rows: rows.map(text), chosen: text(rows.find((row) => row.ariaSelected === "true")) };
  });
}

/** The line of the editor that is drawn on red, counted from 1. */
async function markedLine(page) {
  await ready(page);
  const { x, y, width, height } = await editor(page).boundingBox();
  const lineHeight = await editor(page).evaluate((area) => parseFloat(getComputedStyle(area).lineHeight));
  const edge = { x: x + width - 6, y, width: 1, height };
  const [first] = (await screenshot(page)).find(([r, g, b]) => r > g + 15 && r > b + 15, edge);
  return first && Math.round((first.y - y) / lineHeight) + 1;
}

test("the listing of three million steps follows the replay, scrolls, and seeks by click and by key", async () => {
  const page = await mountFiles({ model: DOT, trace: LONG }, `step="2000000"`);
  await showTab(page, "Trace");
  const { rows, chosen } = await rowsInView(page);
  assert.equal(chosen, longRow(2_000_000));
  assert.ok(rows.length > 10 && (await page.getByRole("listbox").getByRole("option").count()) < 50);

  const firstStep = ({ rows }) => Number(rows[0].split(" ")[0].replaceAll(",", ""));
  await page.getByRole("listbox").hover();
  await page.mouse.wheel(0, 220);
  await page.getByRole("option", { name: longRow(firstStep({ rows }) + rows.length + 9) }).waitFor();
  const scrolled = await rowsInView(page);
  assert.equal(firstStep(scrolled), firstStep({ rows }) + 10, "the wheel moves as far as in a short list");
  assert.deepEqual(
    scrolled.rows,
    scrolled.rows.map((_, index) => longRow(firstStep(scrolled) + index)),
  );
  await page.getByRole("option", { name: longRow(2_000_011) }).click();
  assert.equal(await read(page, "step"), 2_000_011);
  for (const [key, row] of [
    ["ArrowUp", longRow(2_000_010)],
    ["End", "3,000,002 Halt"],
    ["ArrowUp", "3,000,001 Fill <1,0,1>"],
    ["Home", "0 Start"],
  ]) {
    await page.keyboard.press(key);
    assert.equal((await rowsInView(page)).chosen, row);
  }
  await page.getByRole("listbox").evaluate((list) => (list.scrollTop = list.scrollHeight));
  assert.equal((await rowsInView(page)).rows.at(-1), "3,000,002 Halt");

  await press(page, "Play");
  await page.waitForFunction(() => window.figure.step > 50_000);
  await press(page, "Pause");
  assert.equal((await rowsInView(page)).chosen, longRow(await read(page, "step")));
  await press(page, "Edit the trace");
  await page.getByText("up to 200,000 characters").waitFor();

  await showTab(page, "Profile");
  assert.deepEqual(await page.locator(".shares li").allInnerTexts(), ["One voxel\n<1%", "Flying\n67%", "Waiting\n33%"]);
  await seek(page, 1_000_010);
  while (await page.getByRole("button", { name: "Fewer steps" }).isEnabled()) await press(page, "Fewer steps");
  await ready(page);
  assert.equal(await page.locator(".axis").innerText(), "Step 1,000,000\n1,000,032");
});

test("a typed trace has its fault marked on its line, and the picture follows the caret", async () => {
  const page = await mountFiles(TOWERS, `step="3"`);
  await showTab(page, "Trace");
  await press(page, "Edit the trace");
  await ready(page);
  assert.equal(await editor(page).inputValue(), TOWERS.trace);
  await page.keyboard.press("ArrowDown");
  assert.equal(await read(page, "step"), 4);

  await press(page, "Start a new trace");
  await ready(page);
  await page.keyboard.type("# mine\nSMove 1 0 1");
  assert.match(await verdict(page), /^Line 2: SMove takes an offset/);
  assert.equal(await markedLine(page), 2);
  await page.keyboard.press("Backspace");
  await page.keyboard.type("0\nFill 0 0 1\nSMove 0 0 3\nHalt");
  assert.match(await verdict(page), /^Line 4, step 3, .*the Full voxel \(1, 0, 1\) is in the way/);
  assert.deepEqual([await markedLine(page), await read(page, "step")], [4, 2]);
  assert.deepEqual(await accessibilityFaults(page), []);
  await press(page, "Go to the fault");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  assert.deepEqual([await read(page, "step"), (await read(page, "bots"))[0].x], [1, 1]);

  const typed = await editor(page).inputValue();
  await page.keyboard.insertText("Wait\n".repeat(40_001));
  assert.match(await verdict(page), /^Nothing was added/);
  assert.equal(await editor(page).inputValue(), typed);
  await editor(page).fill(`${TOWERS.trace} # <b>mine</b>`);
  assert.deepEqual([await verdict(page), await markedLine(page)], ["Valid: 21,096 energy in 11 steps.", undefined]);
  assert.deepEqual([await voxelCount(page), await errors(page)], ["6", []]);
  await showTab(page, "Files");
  assert.match((await downloaded(page, "Download the trace as .txt")).bytes.toString(), /Halt # <b>mine<\/b>$/);
});

test("an edited trace is one piece of work, and survives a reload, Back, a second tab and Share", async () => {
  const reader = await Reader.open("nanobots.html#cubelab=own&model=arch&resolution=10&compare=worms&view=1", "#own");
  const textOf = async (reader) => (await reader.showTab("Trace"), editor(reader.figure).inputValue());
  const menuOf = (reader) => reader.menu("Model").locator("optgroup[label=Yours] option").allInnerTexts();
  await reader.showTab("Trace");
  await reader.press("Edit the trace", "Start a new trace");
  const entries = await reader.historyLength();
  for (const line of ["Flip\n", "Flip\n", "Hop"]) {
    await reader.page.keyboard.type(line);
    await reader.settle();
  }
  const files = () =>
    reader.page.evaluate(async () => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("cubelab"));
      return (await result(database.transaction("files 1").objectStore("files 1").get("sizes 1"))).length;
    });
  assert.deepEqual(
    [await reader.historyLength(), await menuOf(reader), await files()],
    [entries + 1, ["arch · edited.nbt.txt"], 1],
  );
  assert.match(await reader.text(".caption b"), /^edited\.nbt\.txt · fails at step 3\nWorms/);

  // The reload does not wait for the pause after which the text is run.
  await reader.page.keyboard.type("!", { delay: 100 });
  assert.equal(await textOf(await reader.reload()), "Flip\nFlip\nHop!");
  assert.match(await reader.text("[role=alert]"), /line 3: "Hop!" is not a command/);
  assert.match(await (await reader.back()).text(".credit"), /^Cubelab’s plan: Best/);
  assert.equal(await textOf(await reader.forward()), "Flip\nFlip\nHop!");

  const tab = await reader.newTab("nanobots.html");
  assert.equal(await textOf(tab), "Flip\nFlip\nHop!");
  await editor(tab.figure).fill("Wait\nWait\nWait\nHop?");
  await tab.settle();
  await reader.page.bringToFront();
  await reader.figure.getByText('Line 4: "Hop?" is not a command').waitFor();
  assert.equal(await textOf(reader), "Wait\nWait\nWait\nHop?");

  const visitor = await Reader.open(await reader.share(), "#own");
  assert.equal(await textOf(visitor), "Wait\nWait\nWait\nHop?");
  await editor(visitor.figure).fill("Halt");
  assert.deepEqual([await visitor.isVisiting(), await textOf(await visitor.reload())], [false, "Halt"]);

  await reader.press("Create", "Back to the replay");
  await reader.choose("Model", "box");
  await reader.choose("Model", /edited/);
  assert.deepEqual([await textOf(reader), await menuOf(reader)], ["Wait\nWait\nWait\nHop?", ["arch · edited.nbt.txt"]]);
});

test("a planner's trace can be edited, and the editor gives way when it plans again", async () => {
  const page = await mountFiles({ model: DOT });
  const steps = await read(page, "steps");
  await showTab(page, "Trace");
  await press(page, "Edit the trace");
  await ready(page);
  await page.keyboard.type("Wait\n");
  assert.equal(await read(page, "steps"), steps + 1);
  await showTab(page, "Plan");
  await choose(page, "Planner", "sweep");
  await showTab(page, "Trace");
  assert.deepEqual([await editor(page).count(), (await rowsInView(page)).rows.at(-1)], [0, `${steps} Halt`]);
});

test("the profile draws each bot's steps, seeks, and says which High was needed and how the planner compares", async () => {
  const page = await mountFiles(TOWERS);
  await showTab(page, "Profile");
  const [pixels, plot] = [await screenshot(page), await page.locator(".plots > svg").boundingBox()];
  const cell = (row, step) => ({
    x: plot.x + (plot.width * (step - 0.5)) / 11,
    y: plot.y + (plot.height * (row + 0.4)) / 2,
  });
  const marks = [
    ["+", (colour) => Math.max(...colour) < 80],
    ["v", ([r, , b]) => r > b + 120],
    ["l", ([r, g]) => g > r + 80],
    ["-", ([r, , b]) => b > r + 15],
    [".", ([r]) => r < 250],
    [" ", () => true],
  ];
  const row = (row) =>
    Array.from({ length: 11 }, (_, at) => marks.find(([, is]) => pixels.near(is, cell(row, at + 1), 2).length > 4)[0]);
  assert.deepEqual([row(0).join(""), row(1).join("")], ["+-.....l-+.", " -vv-v-l-+ "]);
  await page.mouse.click(plot.x + (plot.width * 8) / 11, plot.y + 5);
  assert.equal(await read(page, "step"), 8);

  // High costs 27 · 7³ more than Low.
  assert.match(
    await page.locator(".high-steps p").last().innerText(),
    /^1 step needless\s+.* save 9,261 energy, 44% of all/,
  );
  await press(page, "Next needless High");
  assert.equal(await read(page, "step"), 5);

  const [, planned] = /takes ([\d,]+) energy/.exec(await page.locator(".gap").innerText());
  await press(page, "Race it");
  await seek(page, Infinity);
  assert.match(await page.locator(".caption span:last-child").last().innerText(), new RegExp(`^${planned} after`));
  const excess = (100 * (21_096 / Number(planned.replaceAll(",", "")) - 1)).toPrecision(3);
  assert.equal(await page.locator(".gap b").innerText(), `${Number(excess)}% more`);
});
