// How the figures behave when embedded in another site's page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { accessibilityFaults } from "./support/audits.js";
import { allReady, errors, read, ready, setAttributes, stage, waitForFrames, waitForIdle } from "./support/figure.js";
import { spyOnGraphics } from "./support/init-scripts.js";
import { press, touch } from "./support/input.js";
import { colourCount } from "./support/pixels.js";
import { ALL_SAMPLES, FIGURES, NARROW, PHONE, SAMPLES, SPACER } from "./support/samples.js";
import { site } from "./support/suite.js";

for (const [name, markup] of Object.entries(SAMPLES)) {
  test(`a vertical swipe scrolls the page until the reader has tapped ${name}`, async () => {
    const page = await site.newPage(markup + SPACER, { ...PHONE, deviceScaleFactor: 1 });
    const swipe = () =>
      touch(page, [
        { x: 120, y: 380 },
        { x: 122, y: 220 },
      ]);
    const before = await read(page, "state");
    await swipe();
    await page.waitForFunction(() => scrollY > 50);
    assert.deepEqual(await read(page, "state"), before);

    // The page may still be scrolling by inertia.
    for (let still = 0; still < 3; await waitForFrames(page, 2))
      still = (await page.evaluate(() => [scrollY, scrollTo(0, 0)][0])) ? 0 : still + 1;
    await page.touchscreen.tap(120, 200);
    const tapped = await read(page, "state");
    await swipe();
    assert.notDeepEqual(await read(page, "state"), tapped);
    assert.equal(await page.evaluate(() => scrollY), 0);
  });
}

test("the wheel scrolls past every figure, and zooms one only after a click", async () => {
  const page = await site.mount(ALL_SAMPLES + SPACER, NARROW);
  await allReady(page);
  for (const figure of await page.locator(FIGURES).all()) {
    await stage(figure).hover();
    const before = await page.evaluate(() => scrollY);
    await page.mouse.wheel(0, 60);
    await page.waitForFunction((before) => scrollY >= before + 59, before);
    assert.equal(await figure.evaluate((figure) => figure.state.camera), undefined);
  }
  await stage(page).click();
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 60);
  await page.waitForFunction(() => window.figure.state.camera);
  assert.equal(await page.evaluate(() => scrollY), before);
});

test("figures take no focus and no keys, and leave no global, style or element behind", async () => {
  const page = await site.newPage(`<textarea autofocus></textarea><button>Plain</button>`, {
    ...NARROW,
    isAwaited: false,
  });
  const pageState = () =>
    page.evaluate(() => ({
      globals: Reflect.ownKeys(window).map(String).sort(),
      sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
      head: document.head.innerHTML,
      root: [document.documentElement, document.body].map((element) => element.cloneNode().outerHTML),
      button: getComputedStyle(document.querySelector("button")).height,
      focus: document.activeElement.localName,
    }));
  await page.waitForFunction(() => document.activeElement.localName === "textarea");
  const before = await pageState();
  await page.evaluate(
    (markup) => document.body.insertAdjacentHTML("beforeend", markup),
    ALL_SAMPLES.replace("step", "autoplay step"),
  );
  await allReady(page);
  const board = () => page.locator("cubelab-tiles").evaluate((figure) => figure.board);
  const opening = await board();
  await page.mouse.move(200, 400);
  await page.keyboard.type("wasd zy,. 0+");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator("body > textarea").inputValue(), "wasd zy,. 0+");
  assert.deepEqual(await board(), opening);
  assert.deepEqual(await pageState(), before);
});

test("a page's own styles do not reach into a figure", async () => {
  const page = await site.mount(SAMPLES.expogo, NARROW);
  const picture = async () => (await waitForIdle(page), page.locator(FIGURES).screenshot());
  const plain = await picture();
  await page.addStyleTag({
    content: `* { color: red; font: italic 30px/3 serif; letter-spacing: 4px; text-transform: uppercase; direction: rtl; text-align: right;
      --background: black; --ink: lime; --height: 9px; --font: 9px serif } button, canvas, div, p { display: none !important }`,
  });
  assert.ok(plain.equals(await picture()));
});

test("thirty figures all draw, with one WebGL context", async () => {
  const style = `<style>body { display: grid; grid-template-columns: repeat(5, 1fr) } body > * { height: 110px }</style>`;
  const page = await site.newPage(
    ALL_SAMPLES.replaceAll("><", ` controls="none"><`)
      .replace(/(<\/[\w-]+) controls="none"/g, "$1")
      .repeat(10) + style,
    { init: spyOnGraphics },
  );
  await allReady(page);
  const figures = await page.locator(FIGURES).all();
  assert.equal(figures.length, 30);
  for (const figure of figures) assert.ok((await colourCount(figure)) > 20);
  assert.equal(await page.evaluate(() => window.contexts.length), 1);
});

for (const [name, markup] of Object.entries(SAMPLES)) {
  test(`${name} loads only the loader while far away, then at most 250 KB for its first picture, and shifts nothing`, async () => {
    const init = () => {
      window.shifts = 0;
      new PerformanceObserver((list) =>
        list
          .getEntries()
          .forEach(({ sources }) => (window.shifts += sources.filter(({ node }) => node?.id === "after").length)),
      ).observe({ type: "layout-shift" });
    };
    // As Share writes it, with the script arriving after the page has been painted.
    const script = readFileSync(new URL("../../dist/cubelab.js", import.meta.url));
    site.files.set("cubelab.js", () => new Promise((resolve) => setTimeout(resolve, 300, script)));
    const placed = markup.replace(">", ` style="display:grid;height:600px;margin-top:3000px">`);
    const page = await site.newPage(`${placed}<p id="after">After</p>`, {
      init,
      isAwaited: false,
      viewport: { width: 480, height: 800 },
    });
    const ownFiles = (urls) => urls.filter((url) => url.includes("/cubelab"));
    await waitForFrames(page, 5);
    const whileFar = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual(ownFiles(whileFar), [`${site.url}cubelab.js`]);

    // The planners never arrive, so the first picture cannot depend on them.
    await page.route("**/solver*", () => undefined);
    // Listed in the event itself, since more files arrive just after the first picture.
    const atLoad = await page.evaluate(
      () =>
        new Promise((resolve) => {
          window.figure.addEventListener("load", () =>
            resolve(performance.getEntriesByType("resource").map(({ name }) => name)),
          );
          document.querySelector("#after").scrollIntoView(false);
        }),
    );
    const bodies = await Promise.all(ownFiles(atLoad).map(async (url) => (await fetch(url)).arrayBuffer()));
    const weights = bodies.map((body) => gzipSync(body).length);
    assert.ok(weights[0] <= 10_000 && weights.reduce((a, b) => a + b) <= 250_000, String(weights));
    assert.ok((await colourCount(page)) > 20);
    assert.equal(await page.evaluate(() => window.shifts), 0);
  });
}

test("nothing is drawn while the figures are idle, or playing off screen", async () => {
  const page = await site.newPage(ALL_SAMPLES + SPACER, { ...NARROW, init: spyOnGraphics });
  const drawn = async () => {
    await waitForFrames(page, 4);
    const before = await page.evaluate(() => window.pictures);
    await waitForFrames(page, 8);
    return (await page.evaluate(() => window.pictures)) - before;
  };
  await allReady(page);
  await waitForIdle(page);
  assert.equal(await drawn(), 0);
  await page.evaluate(() => window.figure.show({ target: "1000000000,999999999", follow: true, autoplay: true }));
  assert.ok((await drawn()) > 0);
  await page.evaluate(() => scrollTo(0, 1e5));
  assert.equal(await drawn(), 0);
});

test("figures that start hidden or at no size draw once they have room, and again when resized or moved", async () => {
  const page = await site.newPage(
    `<div style="display:none">${ALL_SAMPLES}</div><div style="width:0;height:0;overflow:hidden"></div>`,
    { ...NARROW, isAwaited: false },
  );
  await allReady(page);
  const states = () =>
    page.evaluate((all) => [...document.querySelectorAll(all)].map((figure) => figure.state), FIGURES);
  const before = await states();
  await page.evaluate(() => window.figure.nextElementSibling.append(...window.figure.children));
  await allReady(page);
  for (const width of [450, 333]) {
    await page.evaluate((width) => (window.figure.nextElementSibling.style.cssText = `width:${width}px`), width);
    for (const figure of await page.locator(FIGURES).all()) {
      await figure.scrollIntoViewIfNeeded();
      await page.waitForFunction(
        (canvas) => Math.abs(canvas.width - canvas.clientWidth) <= 1,
        await stage(figure).elementHandle(),
      );
      assert.ok((await colourCount(figure)) > 20);
    }
  }
  assert.deepEqual(await states(), before);
});

test("a figure that is removed is freed at once, and comes back as it was", async () => {
  for (const [markup, keys] of [
    [`<cubelab-expogo target="6,-5" mode="halving"></cubelab-expogo>`, ".a"],
    [SAMPLES.tiles, "asd"],
    [SAMPLES.nanobots, ".a"],
  ]) {
    const page = await site.mount(markup, { ...NARROW, reducedMotion: "reduce" });
    for (const key of keys) await stage(page).press(key);
    const snapshot = () =>
      page.evaluate(({ state, step, path, board, energy } = window.figure) => [state, step, path, board, energy]);
    const [before, picture] = [await snapshot(), await stage(page).elementHandle()];
    const pixels = () => stage(page).evaluate((canvas) => window.figure.ready.then(() => canvas.toDataURL()));
    await page.evaluate(() => window.figure.remove());
    await page.waitForFunction((canvas) => canvas.width === 0, picture);
    assert.deepEqual(await snapshot(), before);
    await page.evaluate(() => document.body.append(window.figure));
    await ready(page);
    assert.deepEqual(await snapshot(), before);
    assert.ok((await pixels()).length > 5000);
  }
});

test("mounting and removing figures two hundred times does not grow the memory", async (t) => {
  const page = await site.newPage(`<div></div><style>div > * { width: 60px; height: 60px }</style>`, {
    init: spyOnGraphics,
    isAwaited: false,
  });
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => {
    // Nothing is left to the collector, and nothing takes time to draw.
    FinalizationRegistry.prototype.register = WebGL2RenderingContext.prototype.drawElements = () => undefined;
    window.buffers = 0;
    for (const [name, change] of [
      ["createBuffer", 1],
      ["deleteBuffer", -1],
      ["createTexture", 1],
      ["deleteTexture", -1],
    ]) {
      const original = WebGL2RenderingContext.prototype[name];
      WebGL2RenderingContext.prototype[name] = function (...args) {
        window.buffers += change;
        return original.apply(this, args);
      };
    }
  });
  const after = async (rounds) => {
    const held = await page.evaluate(
      async ([markup, rounds]) => {
        for (let round = 0; round < rounds; round++) {
          window.figure.innerHTML = markup;
          // Every other time, they go before they have finished loading.
          await (round % 2
            ? new Promise((resolve) => setTimeout(resolve))
            : Promise.all([...window.figure.children].map((figure) => figure.ready)));
          window.figure.replaceChildren();
          await new Promise((resolve) => setTimeout(resolve));
        }
        await new Promise((resolve) => setTimeout(resolve, 300));
        return {
          buffers: window.buffers,
          wasm: window.memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0),
        };
      },
      [ALL_SAMPLES.replaceAll(/(<cubelab-\w+)/g, `$1 controls="none"`), rounds],
    );
    for (let pass = 0; pass < 2; pass++) await session.send("HeapProfiler.collectGarbage");
    return {
      ...held,
      ...(await session.send("Memory.getDOMCounters")),
      heap: (await session.send("Runtime.getHeapUsage")).usedSize,
    };
  };
  const [early, late] = [await after(10), await after(200)];
  const message = JSON.stringify({ early, late });
  t.diagnostic(message);
  assert.equal(late.buffers, early.buffers);
  assert.ok(late.wasm - early.wasm <= 2 ** 20 && late.heap - early.heap <= 2 ** 21, message);
  assert.ok(late.nodes - early.nodes < 200 && late.jsEventListeners - early.jsEventListeners < 200, message);
});

test("an attribute that changes in mid-load is the one that shows", async () => {
  const page = await site.newPage(
    `<cubelab-nanobots hidden model="slow.mdl" planner="sweep" step="9"></cubelab-nanobots>`,
    { ...NARROW, isAwaited: false },
  );
  await page.route("**/slow.mdl", () => undefined);
  await page.route("**/nanobots_bg*", async (route) => {
    await page.evaluate(() => window.figure.setAttribute("step", "12"));
    await route.continue();
  });
  await Promise.all([page.waitForRequest("**/slow.mdl"), page.evaluate(() => (window.figure.hidden = false))]);
  await setAttributes(page, { model: "arch" });
  assert.deepEqual(await read(page, "state"), { model: "arch", planner: "sweep", step: "12" });
  assert.deepEqual(await errors(page), []);
});

test("at 320 px and 150% scaling everything fits, is sharp and passes axe", async () => {
  const page = await site.newPage(`<main>${ALL_SAMPLES}</main>`, {
    viewport: { width: 320, height: 700 },
    deviceScaleFactor: 1.5,
    isAwaited: false,
  });
  await allReady(page);
  for (const figure of await page.locator(FIGURES).all()) {
    const overflowing = await figure.evaluate((figure) => {
      const box = figure.getBoundingClientRect();
      const controls = [...figure.shadowRoot.querySelectorAll("button, select, input, .button")].filter((control) =>
        control.checkVisibility(),
      );
      return controls
        .filter(
          (control) =>
            control.getBoundingClientRect().right > box.right || control.getBoundingClientRect().left < box.left,
        )
        .map((control) => control.outerHTML);
    });
    assert.deepEqual(overflowing, []);
    assert.ok(
      await stage(figure).evaluate((canvas) => Math.abs(canvas.width - 1.5 * canvas.getBoundingClientRect().width) < 1),
    );
  }
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.deepEqual(await accessibilityFaults(page), []);
});

test("in a scaled slide, a click lands on the cell under it", async () => {
  const page = await site.mount(SAMPLES.expogo.replace(">", ` style="scale:0.6">`));
  const { x, y } = await page.evaluate(() => window.figure.project(-3, 0));
  await page.keyboard.down("Shift");
  await page.mouse.click(x, y);
  await page.keyboard.up("Shift");
  assert.equal(await read(page, "path"), "WW");
  assert.ok(await stage(page).evaluate((canvas) => Math.abs(canvas.width - canvas.offsetWidth) <= 1));
});

test("full screen fills the screen by keyboard, and gives it back", async () => {
  const page = await site.mount(SAMPLES.expogo.replace(">", ` style="width:400px;height:400px">`));
  const widthIs = (wanted) =>
    page.waitForFunction(
      (wanted) => Math.abs(window.figure.shadowRoot.querySelector("canvas").width - (wanted ?? innerWidth)) <= 2,
      wanted,
    );
  await page.getByRole("button", { name: "Full screen" }).press("Enter");
  await widthIs(undefined);
  await press(page, "Leave full screen");
  await widthIs(400);
});

test("with reduced motion nothing plays by itself", async () => {
  const playing = `<cubelab-expogo target="6,-5" autoplay></cubelab-expogo><cubelab-nanobots model="arch" planner="sweep" autoplay></cubelab-nanobots>`;
  const page = await site.mount(playing, { ...NARROW, reducedMotion: "reduce" });
  await allReady(page);
  for (const figure of await page.locator(FIGURES).all())
    assert.deepEqual(await figure.evaluate(({ step, steps, state }) => [step > 0, steps - step, state.autoplay]), [
      true,
      0,
      undefined,
    ]);
});

test("printing gives a still of each figure, even one far below, on light paper and without buttons", async () => {
  const page = await site.newPage(
    `${SAMPLES.expogo}${SPACER}${SAMPLES.expogo}<cubelab-tiles alt="A far game"></cubelab-tiles>`,
    { ...NARROW, colorScheme: "dark" },
  );
  await page.evaluate(() =>
    addEventListener("afterprint", () => {
      const corner = (figure) =>
        figure.shadowRoot.querySelector("canvas")?.getContext("2d").getImageData(0, 0, 1, 1).data[0];
      window.printed = [...document.querySelectorAll("cubelab-expogo")].map(corner);
    }),
  );
  const pdf = await page.pdf();
  assert.ok(pdf.toString("latin1").match(/\/Subtype \/Image/g).length >= 2);
  assert.deepEqual(
    (await page.evaluate(() => window.printed)).map((red) => red > 200),
    [true, true],
  );
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.getByRole("button", { name: /^(Share|Zoom in|Step back)$/ }).count(), 0);
});

test("Tab reaches every control of every figure, and then leaves", async () => {
  const page = await site.mount(`${ALL_SAMPLES}<a href="#end">End</a>`, NARROW);
  await allReady(page);
  await page.evaluate((all) => {
    const controls = [...document.querySelectorAll(all)].flatMap((figure) => [
      ...figure.shadowRoot.querySelectorAll("button, select, input, canvas"),
    ]);
    window.unreached = new Set(controls.filter((control) => control.checkVisibility()));
    addEventListener("keyup", (event) => window.unreached.delete(event.composedPath()[0]));
  }, FIGURES);
  for (
    let left = await page.evaluate(() => window.unreached.size + 10);
    left > 0 && !(await page.locator("a:focus").count());
    left--
  )
    await page.keyboard.press("Tab");
  assert.equal(await page.locator("a:focus").count(), 1);
  assert.deepEqual(await page.evaluate(() => [...window.unreached].map((control) => control.outerHTML)), []);
});

test("Space scrolls the tiles' mathematics, where it has no other use", async () => {
  const page = await site.mount(`<cubelab-tiles mode="change"></cubelab-tiles>${SPACER}`);
  await page.getByRole("group", { name: "Change" }).press("Space");
  await page.waitForFunction(() => scrollY > 0);
});

test("on a phone in landscape each figure fits the screen, and no control covers another", async () => {
  for (const markup of Object.values(SAMPLES)) {
    const page = await site.mount(markup, { ...PHONE, viewport: { width: 740, height: 375 }, deviceScaleFactor: 1 });
    assert.ok((await page.locator(FIGURES).boundingBox()).height <= 375);
    assert.ok((await stage(page).boundingBox()).height > 170);
    // The camera's buttons wait for the focus.
    await stage(page).focus();
    const covered = await page
      .locator("button:visible, select:visible, input[type=text]:visible")
      .evaluateAll((controls) =>
        controls
          .filter((control) => {
            const { x, y, width, height } = control.getBoundingClientRect();
            return !control.contains(control.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
          })
          .map((control) => control.ariaLabel),
      );
    assert.deepEqual(covered, []);
  }
});
