import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults, layoutFaults } from "./support/audits.js";
import { read, ready, setAttributes, stage, waitForFrames, waitForIdle } from "./support/figure.js";
import { manualClock, setTime } from "./support/init-scripts.js";
import { press } from "./support/input.js";
import { PHONE } from "./support/samples.js";
import { site } from "./support/suite.js";

const mount = (attributes, options) => site.mount(`<cubelab-tiles ${attributes}></cubelab-tiles>`, options);
const textOf = async (page, selector) => (await ready(page), page.locator(selector).innerText());

const disclose = (page, text) => page.locator("summary", { hasText: text }).click();

async function type(page, name, text) {
  await page.getByRole("textbox", { name }).fill(text);
  await page.keyboard.press("Enter");
}

test("in the abstract game any tiles whose sum is a tile merge, by touch and by keys", async () => {
  const page = await mount(`game="1,3,4" size="2" mode="abstract"`, PHONE);
  const { x, y, width, height } = await stage(page).boundingBox();
  const tap = (row, column) =>
    page.touchscreen.tap(x + width / 2 + 120 * (column - 0.5), y + height / 2 + 120 * (row - 0.5));
  await tap(1, 1);
  assert.deepEqual((await read(page, "board")).flat(), [0, 0, 0, 1]);
  for (let tile = 0; tile < 3; tile++) await press(page, "Add 1");
  await tap(0, 0);
  await tap(1, 1);
  assert.equal(await textOf(page, ".hint"), "These make 2, which is not a tile.");
  await tap(1, 0);
  await press(page, "Merge");
  assert.deepEqual(await read(page, "board"), [
    [3, 1],
    [0, 0],
  ]);
  for (const key of ["ArrowRight", "Space", "ArrowRight", "Space", "Enter", "n"]) await stage(page).press(key);
  assert.deepEqual(await read(page, "board"), [
    [4, 1],
    [0, 0],
  ]);
  await page.reload();
  assert.equal(await read(page, "score"), 5);
});

test("the greedy strategy runs, and fast-forwards to the exact total at which it jams", async () => {
  const page = await mount(`game="moser-de-bruijn" mode="abstract"`);
  await press(page, "Greedy");
  await page.waitForFunction(() => window.figure.score >= 3);
  await press(page, "To the end");
  await waitForIdle(page);
  assert.equal(await read(page, "score"), 58_249);
  assert.equal(await textOf(page, ".hint"), "Jammed at 58,249: no play gets further.");
});

test("the autoplayer moves by the animation clock, and neither off screen nor for printing", async () => {
  const page = await mount(`mode="abstract" style="margin-bottom:300vh"`, { init: manualClock });
  const score = () => page.evaluate(() => window.figure.score);
  await press(page, "Greedy");
  await page.pdf();
  assert.equal(await score(), 0);
  await setTime(page, 1000);
  assert.equal(await score(), 2);
  await page.evaluate(() => scrollTo(0, 1500));
  await waitForIdle(page);
  await page.evaluate(() => (window.time = 2000));
  await waitForFrames(page, 5);
  assert.equal(await score(), 2);
  await page.evaluate(() => scrollTo(0, 0));
  await page.waitForFunction(() => window.figure.score === 4);
});

test("labels fit their tiles at any value", async () => {
  const init = () => {
    const fillText = CanvasRenderingContext2D.prototype.fillText;
    window.widths = new Map();
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      window.widths.set(text, this.measureText(text).width);
      fillText.call(this, text, x, y);
    };
  };
  const page = await mount(`game="squares" mode="abstract"`, { init });
  await press(page, "To the end");
  await waitForIdle(page);
  const [widths, { height }] = [await page.evaluate(() => [...window.widths]), await stage(page).boundingBox()];
  assert.ok(widths.some(([text]) => text.endsWith("e1668")) && widths.every(([, width]) => width < (0.8 * height) / 4));
  assert.match(await textOf(page, ".hint"), /no play gets further/);
});

test("the change-maker stacks greedy against the fewest coins", async () => {
  const page = await mount(`game="moser-de-bruijn" mode="change" amount="12"`);
  const payments = async () => (
    await ready(page),
    Promise.all([0, 1].map((payment) => page.locator(".payment").nth(payment).locator(".chip").allInnerTexts()))
  );
  assert.deepEqual(await payments(), [
    ["10", "2"],
    ["10", "2"],
  ]);
  await press(page, "13");
  assert.deepEqual(await payments(), [
    ["10", "2", "1"],
    ["8", "5"],
  ]);
  assert.match(await textOf(page, ".change-report"), /13 = 5 \+ 8\./);
  assert.deepEqual(
    (await page.locator(".interleaving div").allTextContents()).map((row) => row.trim()),
    ["110113", "x·1·15", "2y1·0·8"],
  );
  await page.getByRole("textbox", { name: "Amount" }).fill("999,999");
  await page.keyboard.press("ArrowUp");
  assert.match(await textOf(page, ".change-report"), /Fewest 2 coins[^]*1,000,000 = /);
  await type(page, "Amount", "a dozen");
  assert.match(await textOf(page, ".change-report"), /"a dozen" is not an amount/);
  await setAttributes(page, { game: "squares", amount: "12" });
  assert.match(await textOf(page, ".payments"), /Greedy 4 coins[^]*Fewest 3 coins/);
  await type(page, "Amount", "1,000,001");
  assert.match(await textOf(page, ".change-report"), /worked out for amounts up to 100,000/);
});

test("the maximum follows the family and the cells, suggests a board, and says when it is only a bound", async () => {
  const page = await mount(`game="moser-de-bruijn" mode="maximum"`);
  assert.equal(await textOf(page, ".maximum"), "Jams at 58,249");
  await page.getByRole("slider", { name: "Cells" }).fill("16");
  assert.equal(await textOf(page, ".maximum"), "Jams at 954,437,167");
  assert.deepEqual([await page.locator("circle.total").count(), await page.locator("line.gap").count()], [16, 16]);
  await disclose(page, "Find a board");
  await type(page, "Moves wanted", "50000");
  assert.match(await textOf(page, ".moves-wanted"), /9 cells: a board of 3 × 3/);
  await page.getByRole("combobox", { name: "Game" }).selectOption({ label: "Primes" });
  assert.match(await textOf(page, ".mathematics"), /16 cells[^]*Jams at no less than[^]*only a lower bound[^]*A066352/);
  await page.getByRole("slider", { name: "Cells" }).fill("7");
  await disclose(page, "Tiles");
  await type(page, "Tiles", "1 2 3");
  assert.equal(await textOf(page, ".cells"), "7 cells");
  assert.match(await textOf(page, ".mathematics"), /A typed list is finite/);
});

test("all the digits of a long maximum open by keyboard", async () => {
  const page = await mount(`game="squares" mode="maximum"`);
  await page.getByText("All 1,669 digits").press("Enter");
  assert.match(await textOf(page, ".digits"), /^\d{1669}$/);
});

test("every mode passes axe and fits a narrow phone", async () => {
  const page = await mount(`game="threes" seed="1"`, {
    ...PHONE,
    viewport: { width: 320, height: 660 },
    colorScheme: "dark",
  });
  for (const name of ["Hint", "Total", "abstract", "change", "maximum", "play", "Options"]) {
    if (/^[A-Z]/.test(name)) await press(page, name);
    else await page.getByRole("combobox", { name: "Mode" }).selectOption(name);
    await waitForIdle(page);
    assert.deepEqual(await accessibilityFaults(page), [], name);
    assert.deepEqual(await layoutFaults(page), [], name);
  }
});

test("a teacher can type any coins, step through amounts, and see where greedy loses", async () => {
  const page = await mount(`mode="change" amount="5"`);
  await disclose(page, "Coins");
  await press(page, "1, 3, 4");
  await ready(page);
  // Greedy pays 4k + 2 with two ones, where two threes would do for one four more.
  assert.deepEqual(
    await page.locator(".verdict-grid .loses").allInnerTexts(),
    Array.from({ length: 24 }, (_, k) => `${4 * k + 6}`),
  );
  await page.getByRole("textbox", { name: "Amount" }).press("ArrowUp");
  assert.match(await textOf(page, ".payments"), /3 coins[^]*6 → 2 → 0[^]*2 coins/);
  await type(page, "Coins", "5 2");
  assert.match(await textOf(page, ".payments"), /stuck with 1 left[^]*Fewest 3 coins/);
  await page.locator(".verdict-grid span").nth(2).click();
  assert.match(await textOf(page, ".payments"), /cannot pay it/);
  assert.deepEqual(await read(page, "state"), { game: "1,3,4", mode: "change", amount: "3", coins: "5 2" });
  await type(page, "Coins", "a few");
  assert.match(await textOf(page, ".change-report"), /"a few" is neither a list/);
  await page.getByRole("combobox", { name: "Game" }).selectOption("primes");
  await page.getByRole("combobox", { name: "Game" }).selectOption({ label: "1, 3, 4" });
  assert.deepEqual(await read(page, "state"), { game: "1,3,4", mode: "change", amount: "3" });
});

test("a printout has the mathematics that was never scrolled to", async () => {
  const far = (mode) =>
    `<cubelab-tiles game="squares" mode="${mode}" amount="12" style="margin-top:300vh"></cubelab-tiles>`;
  const page = await site.newPage(`<cubelab-tiles></cubelab-tiles>${far("change")}${far("maximum")}`, {
    init: () => (window.Worker.prototype.postMessage = () => undefined),
  });
  await page.pdf();
  assert.deepEqual([await page.locator(".coin-stack").count(), await page.locator(".plot").count()], [3, 1]);
});
