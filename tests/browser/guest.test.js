// A figure on a host that has keys, slides, colours, a cache or a sandbox of its own, and links that anyone can write.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { errors, read, ready, stage, waitForFrames } from "./support/figure.js";
import { press } from "./support/input.js";
import { colourCount, screenshot } from "./support/pixels.js";
import { FIGURES, NARROW, SAMPLES } from "./support/samples.js";
import { site } from "./support/suite.js";

const STILL = { ...NARROW, reducedMotion: "reduce" };
const SMALL_MODEL = `only="layer" model="arch" resolution="12"`;
const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

test("in reveal.js, a figure's keys do not turn the slide, and autoplay waits for its slide", async () => {
  const [, deck] = /## reveal\.js[^]*?```html\n([^`]+)```/.exec(file("docs/recipes.md"));
  for (const [, path] of deck.matchAll(/"(reveal\.js\/[^"]+)"/g)) site.files.set(path, file(`node_modules/${path}`));
  // With this transition the next slide is in place, and only transparent.
  site.files.set(
    "deck.html",
    `<!doctype html><link rel="icon" href="data:,">${deck.replace("initialize(", `initialize({ transition: "fade" }`)}`,
  );
  const page = await site.visit("deck.html", { viewport: { width: 560, height: 420 } });
  const [tiles, expogo] = [page.locator("cubelab-tiles"), page.locator("cubelab-expogo")];
  const slide = () => page.evaluate(() => window.Reveal.getIndices().h);
  await page.locator(FIGURES).evaluateAll((figures) => Promise.all(figures.map((figure) => figure.ready)));
  await stage(tiles).click();
  const opening = await tiles.evaluate((figure) => figure.board);
  for (const key of ["ArrowRight", "ArrowDown", "ArrowLeft", "Space", "n"]) await page.keyboard.press(key);
  assert.notDeepEqual(await tiles.evaluate((figure) => figure.board), opening);
  await press(tiles, "Options");
  await tiles.getByRole("textbox", { name: "Your own tiles" }).pressSequentially("1 n");
  await tiles.getByRole("textbox", { name: "Your own tiles" }).clear();
  await page.keyboard.press("Escape");
  assert.deepEqual([await slide(), await page.evaluate(() => window.Reveal.isOverview())], [0, false]);
  await waitForFrames(page, 40);
  assert.deepEqual(await expogo.evaluate((figure) => [figure.step, figure.state.autoplay]), [0, ""]);
  // The deck's theme is black, and it sets no `color-scheme`.
  assert.equal(await tiles.locator(".card").evaluate((card) => getComputedStyle(card).colorScheme), "dark");

  await page.keyboard.press("PageDown");
  assert.equal(await slide(), 1);
  await page.waitForFunction(() => document.querySelector("cubelab-expogo").step > 0);
});

test("a figure follows a page that is dark only by its colours, and as they change", async () => {
  const page = await site.mount(`<cubelab-tiles only="board" board="2,2"></cubelab-tiles>`, STILL);
  const { x, y } = await stage(page).boundingBox();
  for (const [style, isDark] of [
    ["background:#111;color:#ddd", true],
    ["background:#fff;color:#333", false],
    ["background:#002b36;color:#839496", true],
    ["background:#111;color:#ddd;color-scheme:light", false],
    ["color:#888;color-scheme:dark", true],
    ["color:#888;color-scheme:light", false],
  ]) {
    await page.evaluate((style) => (document.body.style = style), style);
    await waitForFrames(page, 6);
    await ready(page);
    assert.equal((await screenshot(page)).at({ x: x + 20, y: y + 20 })[0] < 100, isDark, style);
  }
  await page.evaluate(() => document.body.removeAttribute("style"));
});

test("a link asks before a long search or a large plan, and says if its figure is not there", async () => {
  const page = await site.newPage(`<cubelab-nanobots id="bots" ${SMALL_MODEL}></cubelab-nanobots>`, STILL);
  const follow = async (fragment, text) => {
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await page.getByText(text).waitFor();
    await ready(page);
  };
  await follow("cubelab=bots&model=rook&seconds=3600", "search for a better plan for 3,600 seconds");
  assert.ok((await read(page, "steps")) > 0);
  await press(page, "No, thanks");
  await follow(
    "cubelab=bots&model=arch&resolution=130&planner=sweep&seconds=false&step=7",
    "asks to plan a large model",
  );
  assert.equal(await read(page, "steps"), 0);
  await press(page, "Go ahead");
  assert.deepEqual([await read(page, "step"), await errors(page)], [7, []]);
  await follow("cubelab=robots&step=3", `a figure called "robots", which is not on this page`);
});

test("a cached loader finds the parts of a newer release, or else asks for a reload", async () => {
  const current = String(file("dist/cubelab.js"));
  const cached = current.replace(/(cubelab\/\w+-)\w+\.js/g, "$1GONE.js").replace(/"[0-9a-f]{12}"/, `"an old one"`);
  const visitWith = (latest) => {
    const answers = [cached];
    site.files.set("cubelab.js", () => answers.pop() ?? latest);
    return site.newPage(SAMPLES.expogo, STILL);
  };
  const page = await visitWith(current);
  assert.deepEqual([await read(page, "path"), await errors(page), (await colourCount(page)) > 50], ["SEN", [], true]);
  const [message] = await errors(await visitWith(current.replace("cubelab-parts-", "other-parts-")));
  assert.match(message, /has been updated, so please reload the page/);
});

test("Share does not say that a file was saved where a sandbox may have dropped it", async () => {
  const frame = (sandbox) =>
    `<iframe sandbox="allow-scripts ${sandbox}" width="460" height="330" src="cubelab/embed.html?exhibit=tiles&only=board&board=2,2&controls=share"></iframe>`;
  const page = await site.newPage(frame("allow-same-origin") + frame(""), { ...STILL, isAwaited: false });
  for (const [index, expected] of [/^Not saved: .* forbids downloads/, /^Made .* If no download began/].entries()) {
    const inside = page.frameLocator("iframe").nth(index);
    await press(inside, "Share");
    await press(inside, "Save as PNG");
    assert.match(await inside.locator("footer [role=status]:not(:empty)").getByText(/\w/).innerText(), expected);
  }
});

test("the standalone module runs all three, plans and exports, and fetches nothing", async () => {
  const figures = `${SAMPLES.expogo}<cubelab-tiles only="coins"></cubelab-tiles><cubelab-nanobots ${SMALL_MODEL}></cubelab-nanobots>`;
  site.files.set(
    "one.html",
    `<!doctype html><link rel="icon" href="data:,"><script type="module" src="cubelab.standalone.js"></script>${figures}`,
  );
  const page = await site.visit("icon.svg", STILL);
  const requests = [];
  page.on("request", (request) => /^http/.test(request.url()) && requests.push(request.url().replace(site.url, "")));
  await page.goto(`${site.url}one.html`);
  const facts = await page.locator(FIGURES).evaluateAll(async (figures) => {
    await Promise.all(figures.map((figure) => figure.ready));
    return [figures[0].path, figures[1].coins, figures[2].steps > 0];
  });
  assert.deepEqual(facts, ["SEN", 3, true]);
  await press(page, "Share");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as HTML")]);
  assert.deepEqual(requests, ["one.html", "cubelab.standalone.js"]);
  const exported = readFileSync(await download.path(), "utf8");
  site.files.set("exported.html", exported);
  await page.goto(`${site.url}exported.html`);
  assert.equal(await page.locator(FIGURES).evaluate((figure) => figure.ready.then(() => figure.path)), "SEN");
  for (const name of ["Cubelab (MIT)", "lit-html", "three-d", "Mozilla Public License"])
    assert.ok(exported.includes(name), name);
  assert.ok(readdirSync("dist/cubelab").includes("LICENSES.txt"));
});

test("a browser that is too old gets each figure's text and the reason", async () => {
  const page = await site.newPage(`<cubelab-expogo alt="Three jumps" style="height:600px"></cubelab-expogo>`, {
    isAwaited: false,
    init: () => delete window.CompressionStream,
  });
  assert.match(
    await page.locator("cubelab-expogo p").innerText(),
    /^Three jumps .*Safari 16.4, Chrome 111, Firefox 115/,
  );
});

test("the library runs in a browser's workers too", async () => {
  const page = await site.mount(`<p></p>`, STILL);
  const results = await page.evaluate(async (url) => {
    const { bots, expogo } = await import(url);
    const { model: target } = await bots.import({ word: "I" });
    const { trace, energy } = await bots.plan({ target, seconds: 0 });
    return [await expogo.path(2n, 3n), (await bots.check({ target, trace })).energy === energy];
  }, `${site.url}cubelab/core.js`);
  assert.deepEqual(results, ["SEN", true]);
});
