// Values, terms and stories, mostly as the example post has them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults } from "./support/audits.js";
import { allReady, errors, read, stage } from "./support/figure.js";
import { spyOnGraphics } from "./support/init-scripts.js";
import { drag, touch } from "./support/input.js";
import { FIGURES, NARROW, PHONE, SPACER } from "./support/samples.js";
import { site } from "./support/suite.js";

const value = (page, figure, name) => page.locator(`cubelab-value[for=${figure}][name=${name}]`);

async function centreOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Waits until these values of a figure read as `texts`. */
function untilRead(page, figure, texts) {
  return page.waitForFunction(
    ([figure, texts]) =>
      Object.entries(texts).every(
        ([name, text]) => document.querySelector(`cubelab-value[for=${figure}][name=${name}]`).textContent === text,
      ),
    [figure, texts],
    { timeout: 10_000 },
  );
}

test("the example post has a dozen figures and one script, and on a phone it prints, fits, passes axe and works", async () => {
  const phone = { ...PHONE, deviceScaleFactor: 1, colorScheme: "dark", reducedMotion: "reduce" };
  const page = await site.visit("examples/post.html", { ...phone, init: spyOnGraphics });
  assert.deepEqual([await page.locator("script").count(), await page.locator(FIGURES).count()], [1, 12]);
  // Nothing has asked them to load, and the page has not scrolled.
  await page.waitForFunction(
    () => document.querySelector("#layer").steps > 0 && document.querySelector("#rook").steps > 0,
  );
  assert.equal(await page.locator(".placeholder").count(), 0);
  await allReady(page);
  assert.deepEqual(await page.getByRole("alert").allInnerTexts(), []);
  assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, window.contexts.length]), [375, 1]);
  assert.deepEqual(await accessibilityFaults(page), []);

  // The tap comes first because Chromium ignores one that closely follows a swipe.
  await page.getByText("the best way").tap();
  assert.match(await page.locator("#coins .highlighted").innerText(), /^Fewest/);
  const amount = await centreOf(value(page, "coins", "amount"));
  await touch(page, [amount, { ...amount, x: amount.x - 30 }]);
  await untilRead(page, "coins", { amount: "2", coins: "2", fewest: "2" });

  await page.getByText("It starts with one bot").evaluate((passage) => passage.scrollIntoView({ block: "center" }));
  await page.waitForFunction(() => document.querySelector("#rook").step === 0);
  assert.equal((await page.locator("#rook").boundingBox()).y, 0);
});

test("values follow their figures and are properties, and inputs can be dragged, stepped and typed", async () => {
  const values = (figure, names) =>
    names.map((name) => `<cubelab-value for="${figure}" name="${name}" max="50"></cubelab-value>`);
  const page = await site.mount(
    `<cubelab-expogo id="hops" only="bits" target="2,3"></cubelab-expogo>
    <cubelab-tiles id="row" only="board" board="2,2,4" spawn="none"></cubelab-tiles>
    <cubelab-tiles id="most" only="chart" game="moser-de-bruijn" cells="9"></cubelab-tiles>
    <p>${[values("hops", ["path", "jumps", "x", "target"]), values("row", ["score", "total", "coins"]), values("most", ["cells", "maximum"])].flat().join(" and ")}
    <p><cubelab-value for="nobody" name="score"></cubelab-value> <cubelab-value for="hops" name="score"></cubelab-value>`,
    { ...NARROW, reducedMotion: "reduce" },
  );
  await untilRead(page, "hops", { path: "SEN", jumps: "3", x: "2", target: "2, 3" });
  // Eppstein's value for nine cells.
  await untilRead(page, "most", { maximum: "58,249" });
  await untilRead(page, "row", { score: "0", total: "8", coins: "1" });
  const properties = await page.evaluate(() => {
    const [hops, row, most] = ["hops", "row", "most"].map((id) => document.getElementById(id));
    return [hops.jumps, hops.x, row.total, row.coins, most.maximum, most.cells];
  });
  assert.deepEqual(properties, [3, 2n, 8n, 1, 58249n, 9]);
  await stage(page).press("ArrowLeft");
  await untilRead(page, "row", { score: "4", total: "8" });

  const x = await centreOf(value(page, "hops", "x"));
  await drag(page, x, { ...x, x: x.x - 40 });
  await untilRead(page, "hops", { x: "−2", path: "SWN" });
  await page.keyboard.press("ArrowUp");
  await untilRead(page, "hops", { x: "−1", path: "IMPOSSIBLE", jumps: "no" });
  await page.keyboard.type("1,000\n");
  await untilRead(page, "hops", { x: "50" });
  await page.keyboard.type("7x\n");
  assert.equal(await page.getByRole("textbox").evaluate((field) => field.validationMessage), "Type a whole number.");
  await page.keyboard.press("Escape");
  await value(page, "hops", "target").click();
  await page.keyboard.type("(3, 0)\n");
  await untilRead(page, "hops", { path: "EE", x: "3" });
  assert.deepEqual(await errors(page), []);

  assert.deepEqual(await page.locator(".mistake").allInnerTexts(), [
    `[for="nobody": no figure has this id]`,
    `[name="score": use step, steps, path, jumps, target, x, y]`,
  ]);
  // A framework sets a property where there is one, and means the attribute.
  await page.evaluate(() => Object.assign(window.figure, { target: "0,1", jumps: "N" }));
  assert.deepEqual([await read(page, "path"), await page.locator("#hops").getAttribute("jumps")], ["N", "N"]);
});

test("pointing at a term highlights its part for a while, and changes no state", async () => {
  const page = await site.mount(
    `<cubelab-tiles id="sum" only="total" board="8,4" highlight="tile 8"></cubelab-tiles>
    <cubelab-term for="sum" highlight="tile 4">four</cubelab-term> <a href="#end">End</a>`,
    NARROW,
  );
  const marked = () => page.locator(".highlighted .chip").allInnerTexts();
  const state = await read(page, "state");
  await page.locator(".term").hover();
  assert.deepEqual([await marked(), await read(page, "state")], [["4"], state]);
  await page.mouse.move(0, 0);
  assert.deepEqual(await marked(), ["8"]);
  await page.keyboard.press("Tab");
  assert.deepEqual(await marked(), ["4"]);
  await page.keyboard.press("Tab");
  assert.deepEqual(await marked(), ["8"]);
});

test("a story moves through the steps between two passages, and looks the same from either direction", async () => {
  const page = await site.newPage(
    `<cubelab-story>
      <p><cubelab-nanobots only="model" model="arch" resolution="12" planner="sweep" style="height:100px"></cubelab-nanobots></p>
      <p data-state="step=0">One</p><p data-state="step=50%&camera=90,20&colour=time&highlight=bot 1">Two</p><p data-state="step=100%">Three</p>
    </cubelab-story>${SPACER}`,
    { ...NARROW, isAwaited: false },
  );
  const figure = page.locator(FIGURES);
  await page.locator("[aria-current]").waitFor();
  const steps = await figure.evaluate((figure) => figure.ready.then(() => figure.steps));
  await figure.evaluate((figure) => figure.addEventListener("change", () => window.seen.push(figure.step)));
  const scrollTo = async (text, step) => {
    await page.evaluate(() => (window.seen = []));
    await page.getByText(text).evaluate((passage) => passage.scrollIntoView({ block: "center" }));
    await page.waitForFunction((step) => window.seen.at(-1) === step, step);
    assert.equal(await page.locator("[aria-current]").innerText(), text);
    return figure.evaluate(({ state: { colour, camera } }) => [
      colour,
      camera?.slice(0, 5),
      new Set(window.seen).size > 3,
    ]);
  };
  const second = ["time", "90,20", true];
  assert.deepEqual(await scrollTo("Two", Math.round(steps / 2)), second);
  assert.deepEqual(await scrollTo("Three", steps), second);
  assert.equal(await figure.evaluate(({ state }) => state.highlight), undefined);
  assert.deepEqual(await scrollTo("One", 0), [undefined, undefined, true]);
});
