// How a figure reports and recovers from failed downloads, strict policies, lost contexts and crashes.

import { zipSync } from "fflate";
import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults } from "./support/audits.js";
import { errors, read, ready, setAttributes, stage, waitForFrames } from "./support/figure.js";
import { spyOnGraphics } from "./support/init-scripts.js";
import { press } from "./support/input.js";
import { colourCount } from "./support/pixels.js";
import { ALL_SAMPLES, FIGURES, NARROW, SAMPLES } from "./support/samples.js";
import { model } from "./support/nanobots.js";
import { site } from "./support/suite.js";

const firstAlert = (page) => page.getByRole("alert").first().innerText();
const readAll = (page, name) =>
  page
    .locator(FIGURES)
    .evaluateAll((figures, name) => Promise.all(figures.map((figure) => figure.ready.then(() => figure[name]))), name);

/** A page with no inline script, under a policy. */
async function underPolicy(policy, markup, script = "cubelab.js") {
  site.headers.set("content-security-policy", policy);
  site.files.set(
    "strict.html",
    `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${script}"></script>${markup}`,
  );
  const page = await site.visit("strict.html", {
    ...NARROW,
    init: () =>
      addEventListener("securitypolicyviolation", (event) =>
        (window.refused ??= []).push(`${event.effectiveDirective} ${event.blockedURI}`),
      ),
  });
  await readAll(page, "state");
  return page;
}

test("after the WebGL context is lost, every figure draws the same picture again", async () => {
  const page = await site.newPage(ALL_SAMPLES, { ...NARROW, init: spyOnGraphics });
  const pictures = async () => {
    await page
      .locator(FIGURES)
      .evaluateAll((figures) =>
        figures.forEach((figure) =>
          figure.shadowRoot.querySelector("canvas").dispatchEvent(new Event("contextrestored")),
        ),
      );
    await readAll(page, "state");
    return page.getByRole("application").evaluateAll((canvases) => canvases.map((canvas) => canvas.toDataURL()));
  };
  await readAll(page, "state");
  const before = await pictures();
  await page.evaluate(() => window.contexts[0].getExtension("WEBGL_lose_context").loseContext());
  await page.getByRole("application").evaluateAll((canvases) => canvases.forEach((canvas) => (canvas.width = 1)));
  assert.ok(String(await pictures()) === String(before));
  assert.equal(await page.evaluate(() => window.contexts.length), 2);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("without WebGL each figure says in words what it would show, and draws once WebGL is back", async () => {
  const page = await site.newPage(`<main>${ALL_SAMPLES.replace(">", ` alt="Three hops">`)}</main>`, {
    ...NARROW,
    init: `(${spyOnGraphics})(); window.hasNoWebGL = true`,
    isAwaited: false,
  });
  await readAll(page, "state");
  const [expogo, tiles, nanobots] = await page.locator(".fallback").allInnerTexts();
  assert.match(expogo, /Three hops.*\(2, 3\).*SEN.*needs WebGL 2/s);
  assert.match(nanobots, /step 150.*needs WebGL 2/s);
  await stage(page.locator("cubelab-tiles")).press("ArrowLeft");
  const moved = await page.locator("cubelab-tiles .fallback").innerText();
  const board = (await readAll(page, "board"))[1];
  assert.notEqual(moved, tiles);
  assert.ok(moved.includes(board.map((row) => row.map((tile) => tile || "·").join("\t")).join("\n")));
  assert.deepEqual(await accessibilityFaults(page), []);

  await page.evaluate(() => (window.hasNoWebGL = false));
  await stage(page.locator("cubelab-tiles")).press("ArrowDown");
  await page.locator("cubelab-tiles .fallback").waitFor({ state: "detached" });
});

for (const [what, pattern, cause] of [
  ["WebAssembly", "**/*.wasm", /could not load.*503/],
  ["script", "**/cubelab/expogo-*.js", /could not load.*expogo-/],
]) {
  test(`a failed download of the ${what} says so and can be tried again`, async () => {
    const page = await site.newPage(`<cubelab-expogo target="2,3" hidden></cubelab-expogo>`, { isAwaited: false });
    await page.route(pattern, (route) => route.fulfill({ status: 503 }), { times: 1 });
    await setAttributes(page, { hidden: null });
    assert.match(await firstAlert(page), cause);
    assert.equal((await errors(page)).length, 1);
    await press(page, "Try again");
    assert.equal(await read(page, "path"), "SEN");
  });
}

test("a failed download of a model or of the planners can be tried again", async () => {
  const page = await site.newPage(SAMPLES.nanobots.replace(">", " hidden>"), { ...NARROW, isAwaited: false });
  await page.route("**/solver_bg*", (route) => route.abort(), { times: 1 });
  await setAttributes(page, { hidden: null });
  assert.match(await firstAlert(page), /could not be downloaded/);
  await press(page, "Try again");
  assert.equal(await read(page, "step"), 150);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("the documented policy is enough, from a second origin and with no MIME type for .wasm, and no other origin is contacted", async () => {
  const origin = new URL(site.url.replace("127.0.0.1", "localhost"));
  const policy = `default-src 'none'; script-src ${origin.origin} 'wasm-unsafe-eval'; connect-src ${origin.origin}; worker-src blob:; img-src data:; require-trusted-types-for 'script'`;
  const page = await underPolicy(
    policy,
    `${ALL_SAMPLES}<cubelab-tiles mode="change"></cubelab-tiles>`,
    `${origin}cubelab.js`,
  );
  await page.getByRole("button", { name: "Share", exact: true }).first().click();
  await Promise.all([page.waitForEvent("download"), press(page, "Save as PNG")]);
  await press(page, "Close");
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.equal((await readAll(page, "step"))[2], 150);
  // An entry of this size is unpacked in a worker.
  const entries = {
    "FA1_tgt.mdl": model(5, [[1, 0, 1]]),
    "FA1.nbt.txt": Buffer.from(`Fill <1,0,1>${" ".repeat(6e5)}\nHalt`),
  };
  const zip = { name: "large.zip", mimeType: "application/zip", buffer: Buffer.from(zipSync(entries)) };
  await page.locator("cubelab-nanobots input[type=file]").first().setInputFiles(zip);
  await page.getByText("FA1.nbt.txt is valid").waitFor();
  assert.equal(await page.evaluate(() => window.refused), undefined);
});

for (const [missing, policy] of [
  ["script-src 'wasm-unsafe-eval'", "script-src 'self'"],
  ["connect-src http://127.0.0.1", "connect-src 'none'"],
  ["worker-src blob:", "script-src 'self' 'wasm-unsafe-eval'"],
  ["script-src http://127.0.0.1", "script-src URLcubelab.js"],
]) {
  test(`a policy without ${missing} is named on the page`, async () => {
    const page = await underPolicy(policy.replace("URL", site.url), SAMPLES.nanobots);
    assert.ok(
      (await firstAlert(page)).includes(`Content-Security-Policy must allow ${missing}`),
      await firstAlert(page),
    );
  });
}

/** The renderer panics when WebGL gives it no buffer. */
function failBuffers(page, times) {
  return page.evaluate((times) => {
    const { createBuffer } = WebGL2RenderingContext.prototype;
    window.failures = times;
    WebGL2RenderingContext.prototype.createBuffer = function () {
      return window.failures-- > 0 ? null : createBuffer.call(this);
    };
  }, times);
}

test("a panic is reported in its figure, which starts again where it was, while the others carry on", async () => {
  const page = await site.newPage(SAMPLES.expogo + SAMPLES.expogo.replace("2,3", "3,0"), {
    ...NARROW,
    reducedMotion: "reduce",
  });
  await readAll(page, "state");
  await page.getByRole("button", { name: "Options" }).first().click();
  await page.getByRole("combobox", { name: "Map" }).first().selectOption("first");
  await stage(page).press("a");
  const before = await readAll(page, "state");
  const other = await stage(page.locator(FIGURES).last()).elementHandle();
  await failBuffers(page, 1);
  await stage(page).hover({ position: { x: 100, y: 200 } });
  assert.match(await firstAlert(page), /bug of its own \(panicked at .*restarted/);
  assert.deepEqual(await readAll(page, "state"), before);
  assert.ok((await colourCount(page)) > 50);
  assert.equal((await errors(page)).length, 1);

  await page
    .locator(FIGURES)
    .last()
    .evaluate((figure) => figure.show({ target: "0,1" }));
  assert.deepEqual(await readAll(page, "path"), ["SEN", "N"]);
  assert.ok(await other.evaluate((canvas) => canvas.isConnected));
  assert.equal(await page.getByRole("alert").count(), 1);
});

test("a figure that panics again as it restarts waits for the reader", async () => {
  const page = await site.newPage(SAMPLES.tiles, NARROW);
  await failBuffers(page, 1e9);
  await page.evaluate(() => window.figure.move("left"));
  await page.getByRole("button", { name: "Try again" }).waitFor();
  await ready(page);
  const left = await page.evaluate(() => window.failures);
  await waitForFrames(page, 5);
  assert.equal(await page.evaluate(() => window.failures), left);
  await page.evaluate(() => (window.failures = 0));
  await press(page, "Try again");
  await ready(page);
  assert.ok((await colourCount(page)) > 50);
});

test("a trap inside a key's handler restarts the figure too", async () => {
  const page = await site.newPage(SAMPLES.tiles, NARROW);
  await stage(page).press("ArrowLeft");
  const board = await read(page, "board");
  await page.evaluate(() => {
    const { matchMedia } = window;
    window.matchMedia = () => {
      window.matchMedia = matchMedia;
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await page.keyboard.press("ArrowDown");
  assert.match(await firstAlert(page), /ran out of memory.*restarted/);
  assert.deepEqual(await read(page, "board"), board);
  await page.keyboard.press("ArrowDown");
  assert.notDeepEqual(await read(page, "board"), board);
});

test("a crash keeps the move that a script made just before it", async () => {
  const page = await site.newPage(SAMPLES.tiles, NARROW);
  const board = await page.evaluate(() => {
    const { figure, matchMedia } = window;
    figure.move("left");
    const { board } = figure;
    window.matchMedia = () => {
      window.matchMedia = matchMedia;
      throw new WebAssembly.RuntimeError("unreachable");
    };
    figure.move("down");
    return board;
  });
  assert.match(await firstAlert(page), /restarted/);
  assert.deepEqual(await read(page, "board"), board);
});

test("a worker that runs out of memory is reported in its figure, and the next job gets a fresh one", async () => {
  // Stands in for a small device: the first worker's memory can grow no further.
  const init = () => {
    const cap = `{ const { instantiate } = WebAssembly; WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      for (let pages = 2 ** 15; pages >= 1; pages >>= 1) try { for (;;) instance.exports.memory.grow(pages); } catch {}
      return instance; }; }`;
    const { Blob } = window;
    window.Blob = class extends Blob {
      constructor(parts, options) {
        super(options?.type === "text/javascript" ? [`if (name === "small") ${cap}`, ...parts] : parts, options);
      }
    };
    let workers = 0;
    window.Worker = class extends window.Worker {
      constructor(url) {
        super(url, { name: workers++ === 0 ? "small" : "" });
      }
    };
  };
  const page = await site.newPage(SAMPLES.nanobots.replace("arch", "pagoda"), { ...NARROW, init });
  assert.match(await firstAlert(page), /ran out of memory/);
  await press(page, "Try again");
  assert.equal(await read(page, "step"), 150);
});
