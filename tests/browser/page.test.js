// How the figures behave as guests on a page.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  accessibilityFaults,
  atRest,
  isViolet,
  look,
  PHONE,
  press,
  read,
  ready,
  setAttributes,
  stage,
} from "./harness.js";
import { site } from "./suite.js";

const FIGURES = "cubelab-expogo, cubelab-tiles, cubelab-nanobots";

async function assertAllDraw(page, count) {
  assert.equal(await page.locator(FIGURES).count(), count);
  for (const figure of await page.locator(FIGURES).all()) {
    await figure.evaluate((figure) => figure.ready);
    if (await figure.locator(".pile, .plot").count()) continue;
    const colours = await stage(figure).evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
    assert.ok(colours > 50, `${colours} colours`);
  }
}

function countContexts() {
  const getContext = HTMLCanvasElement.prototype.getContext;
  window.contexts = [];
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = getContext.call(this, kind, options);
    if (kind === "webgl2") window.contexts.push(context);
    return context;
  };
}

test("a plain page in a subfolder shows all three with one script tag and one WebGL context", async () => {
  const page = await site.visit("examples/post.html", { init: countContexts });
  assert.equal(await page.locator("script").count(), 1);
  await assertAllDraw(page, 3);
  assert.equal(await page.evaluate(() => window.contexts.length), 1);
});

for (const [name, options] of Object.entries({
  "desktop, light": {},
  "phone, dark": { ...PHONE, colorScheme: "dark" },
})) {
  test(`the home page draws, fits and passes axe (${name})`, async () => {
    const page = await site.visit("", { ...options, reducedMotion: "reduce" });
    await assertAllDraw(page, 3);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(await accessibilityFaults(page), []);
  });
}

for (const [article, figures] of [
  ["expogo.html", 7],
  ["tiles.html", 5],
]) {
  test(`the figures of ${article} each draw, and it passes axe`, async () => {
    const page = await site.visit(article, PHONE);
    await assertAllDraw(page, figures);
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.deepEqual(await accessibilityFaults(page), []);
  });
}

test("the script works from another origin, and included twice", async () => {
  const script = `${site.url.replace("127.0.0.1", "localhost")}cubelab.js`;
  const page = await site.show(
    `<cubelab-nanobots model="arch"></cubelab-nanobots><script type="module" src="${script}"></script>`,
  );
  assert.ok((await read(page, "steps")) > 0);
});

test("each figure fires change when its state does, and not before", async () => {
  for (const [markup, key] of [
    [`<cubelab-expogo target="2,3" mode="try"></cubelab-expogo>`, "ArrowDown"],
    [`<cubelab-tiles seed="4"></cubelab-tiles>`, "ArrowLeft"],
    [`<cubelab-nanobots model="arch"></cubelab-nanobots>`, "End"],
  ]) {
    const page = await site.show(markup);
    await page.evaluate(() => (window.heard.changes = 0));
    await stage(page).hover();
    await atRest(page);
    assert.equal(await page.evaluate(() => window.heard.changes), 0);
    await stage(page).press(key);
    assert.equal(await page.evaluate(() => window.heard.changes), 1, markup);
  }
});

test("a far figure loads nothing until it is wanted", async () => {
  const page = await site.show(`<cubelab-expogo target="3,0" style="margin-top:400vh"></cubelab-expogo>`, {
    isAwaited: false,
  });
  await page.waitForLoadState("networkidle");
  const hasCore = () =>
    page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.endsWith(".wasm")));
  const height = async () => (await page.locator(FIGURES).boundingBox()).height;
  const reserved = await height();
  assert.equal(await hasCore(), false);
  assert.equal(await read(page, "path"), "EE");
  assert.equal(await hasCore(), true);
  assert.equal(await height(), reserved);
});

test("a figure follows the page's colour scheme", async () => {
  const page = await site.show(`<cubelab-expogo></cubelab-expogo>`);
  assert.ok((await look(page)).at({ x: 100, y: 300 })[0] > 180);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForFunction(() => {
    const canvas = window.figure.shadowRoot.querySelector("canvas");
    return canvas.getContext("2d").getImageData(100, 300, 1, 1).data[0] < 80;
  });
});

test("a figure draws again after it is moved and after the context is lost", async () => {
  const page = await site.show(`<cubelab-expogo></cubelab-expogo>`, { init: countContexts });
  await page.evaluate(() => {
    document.body.append(window.figure);
    window.contexts[0].getExtension("WEBGL_lose_context").loseContext();
  });
  await setAttributes(page, { target: "2,3" });
  await atRest(page);
  assert.ok((await look(page)).find(isViolet, await stage(page).boundingBox()).length > 500);
});

test("without WebGL a figure says so and still answers", async () => {
  const init = () => {
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "webgl2" ? null : getContext.call(this, kind);
    };
  };
  const page = await site.show(`<cubelab-expogo target="2,3"></cubelab-expogo>`, { init });
  assert.match(await page.getByRole("alert").innerText(), /needs WebGL 2/);
  assert.equal(await read(page, "path"), "SEN");
});

test("a failed download says so and can be tried again", async () => {
  const page = await site.show(`<cubelab-expogo target="2,3" hidden></cubelab-expogo>`, { isAwaited: false });
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await setAttributes(page, { hidden: null });
  assert.match(await page.getByRole("alert").innerText(), /could not load.*503/);
  await press(page, "Try again");
  await ready(page);
  assert.equal(await read(page, "path"), "SEN");
});
