// Serves the built site from a subfolder, and drives it in Chromium as a reader would.
import axe from "axe-core";
import { unzipSync } from "fflate";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { unescape } from "node:querystring";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const ROOT = join(import.meta.dirname, "../..");
const DATA = process.env.CUBELAB_DATA ?? join(ROOT, "../shared/data");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const UNWANTED_FEATURES = [
  // Chromium loads its address bar's pages for each new window, which costs as much as the test's own page.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // The flag replaces Playwright's own. These would upset its input and navigation,
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
  "PaintHolding,SuppressFullscreenFromUnfocusedView,AvoidCorsURLLoaderRestartOnRedirect",
  // and these would use the network.
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
].join();

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** Test options that skip a test, and say so, where the reference data is missing. */
export const withReferenceData = { skip: existsSync(DATA) ? false : `SKIPPED: no reference data in ${DATA}` };

export const reference = (path) => readFileSync(join(DATA, "nanobots", path));

export function fromArchive(archive, name) {
  return Buffer.from(unzipSync(reference(archive), { filter: (entry) => entry.name === name })[name]);
}

export class Site {
  /** Extra files, by their path under the site. A function is awaited for each request. */
  files = new Map();
  /** Sent with every response. */
  headers = new Map();

  /** With no browser. */
  static async serve() {
    const site = new Site();
    site.server = createServer((request, response) => site.#respond(request, response));
    await new Promise((resolve) => site.server.listen(0, "127.0.0.1", resolve));
    site.url = `http://127.0.0.1:${site.server.address().port}/some/folder/`;
    return site;
  }

  static async start(flags = []) {
    if (!process.env.CHROMIUM) throw new Error("Set CHROMIUM to a browser's path, or run scripts/check.");
    const site = await Site.serve();
    site.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-quic",
        `--disable-features=${UNWANTED_FEATURES}`,
        ...flags,
      ],
    });
    return site;
  }

  async #respond(request, response) {
    const path = unescape(new URL(request.url, this.url).pathname).replace("/some/folder/", "") || "index.html";
    const built = join(ROOT, "dist", path);
    const found = this.files.get(path) ?? (existsSync(built) ? readFileSync(built) : undefined);
    const body = typeof found === "function" ? await found() : found;
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.statusCode = body ? 200 : 404;
    for (const [name, value] of this.headers) response.setHeader(name, value);
    response.setHeader("content-type", type).setHeader("access-control-allow-origin", "*").end(body);
  }

  /** Opens a page of the site. `page.faults` collects uncaught errors and WebGL's complaints. */
  async visit(path, { init, ...options } = {}) {
    const context = await this.browser.newContext({ viewport: { width: 900, height: 700 }, ...options });
    const page = await context.newPage();
    page.faults = [];
    page.on("pageerror", (error) => page.faults.push(error.message));
    page.on(
      "console",
      (message) => /GL_INVALID|INVALID_|panicked/.test(message.text()) && page.faults.push(message.text()),
    );
    if (init) await page.addInitScript(init);
    await page.goto(new URL(path, this.url).href);
    return page;
  }

  /** Opens a bare page around `markup`, whose first element is `window.figure`. Its events gather in `window.heard`. */
  async show(markup, { isAwaited = true, ...options } = {}) {
    this.files.set(
      "test.html",
      `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
      <meta name="color-scheme" content="light dark"><title>Test</title><link rel="icon" href="icon.svg">
      <body>${markup}<script>
        window.figure = document.body.firstElementChild;
        window.heard = { changes: 0, errors: [] };
        figure.addEventListener("change", () => heard.changes++);
        figure.addEventListener("error", (event) => heard.errors.push(event.detail.message));
      </script><script type="module" src="cubelab.js"></script>`,
    );
    const page = await this.visit("test.html", options);
    if (isAwaited) await ready(page);
    return page;
  }

  /** Closes every page, and gives the faults that they met. */
  async closePages() {
    const contexts = this.browser.contexts();
    const faults = contexts.flatMap((context) => context.pages().flatMap((page) => page.faults ?? []));
    await Promise.all(contexts.map((context) => context.close()));
    this.files.clear();
    this.headers.clear();
    return faults;
  }

  async stop() {
    await this.browser?.close();
    this.server.closeAllConnections();
    this.server.close();
  }
}

export const FIGURES = "cubelab-expogo, cubelab-tiles, cubelab-nanobots";

/** One quick figure of each kind. */
export const SAMPLES = {
  expogo: `<cubelab-expogo target="2,3"></cubelab-expogo>`,
  tiles: `<cubelab-tiles seed="4"></cubelab-tiles>`,
  nanobots: `<cubelab-nanobots model="arch" planner="sweep" step="150"></cubelab-nanobots>`,
};

/** A blank canvas has one. */
export function colourCount(figure) {
  return stage(figure).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
}

/** An `init` script that gathers the page's WebGL contexts, pictures drawn and WebAssembly memories. */
export function spy() {
  const { getContext } = HTMLCanvasElement.prototype;
  const { drawImage } = CanvasRenderingContext2D.prototype;
  const { instantiate } = WebAssembly;
  Object.assign(window, { contexts: [], memories: [], pictures: 0 });
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = kind === "webgl2" && window.hasNoWebGL ? null : getContext.call(this, kind, options);
    if (kind === "webgl2" && context) window.contexts.push(context);
    return context;
  };
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    window.pictures++;
    drawImage.apply(this, args);
  };
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    window.memories.push(instance.exports.memory);
    return instance;
  };
}

export const frames = (page, count) =>
  page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);

export const ready = (page) => page.evaluate(() => window.figure.ready);

export async function read(page, property) {
  await ready(page);
  return page.evaluate((name) => window.figure[name], property);
}

export async function setAttributes(page, attributes) {
  await page.evaluate((attributes) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) window.figure.removeAttribute(name);
      else window.figure.setAttribute(name, value);
    }
  }, attributes);
  await ready(page);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const stage = (page) => page.getByRole("application").first();

/** Waits for every animation to end: a figure at rest asks for no frames. */
export function atRest(page) {
  return page.evaluate(async () => {
    await window.figure.ready;
    const request = window.requestAnimationFrame;
    let isBusy = true;
    window.requestAnimationFrame = (callback) => ((isBusy = true), request(callback));
    while (isBusy) {
      isBusy = false;
      for (let frame = 0; frame < 3; frame++) await new Promise(request);
    }
    window.requestAnimationFrame = request;
  });
}

/** What is on the screen. Positions are client pixels. */
export async function look(page) {
  const { data, width, height } = PNG.sync.read(await page.screenshot({ scale: "css" }));
  const at = ({ x, y }) => [...data.subarray(4 * (Math.round(y) * width + Math.round(x))).subarray(0, 3)];
  const find = (matches, box = { x: 0, y: 0, width, height }) => {
    const found = [];
    for (let y = Math.max(0, Math.ceil(box.y)); y < Math.min(height - 1, box.y + box.height); y++) {
      for (let x = Math.max(0, Math.ceil(box.x)); x < Math.min(width - 1, box.x + box.width); x++) {
        if (matches(at({ x, y }), { x, y })) found.push({ x, y });
      }
    }
    return found;
  };
  const near = (matches, { x, y }, reach = 4) =>
    find(matches, { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach });
  return { at, find, near };
}

export const isGreen = ([r, g, b]) => g > r + 60 && g > b + 35;
export const isRed = ([r, g, b]) => r > g + 80 && r > b + 80;
export const isViolet = ([r, g, b]) => b > g + 90 && b > r + 70;
export const isVivid = (colour) => Math.max(...colour) - Math.min(...colour) > 60;

/** Moves real fingers along `tracks`, each a pair of points. */
export async function touch(page, ...tracks) {
  const session = await page.context().newCDPSession(page);
  const send = (type, t) => {
    const points = tracks.map(([from, to], id) => ({
      id,
      x: from.x + (to.x - from.x) * t,
      y: from.y + (to.y - from.y) * t,
    }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : points });
  };
  await send("touchStart", 0);
  for (let step = 1; step <= 5; step++) await send("touchMove", step / 5);
  await send("touchEnd", 1);
  await session.detach();
}

export async function drag(page, from, to, button = "left") {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up({ button });
}

/** An `init` script that stops the clock of animation frames, so that each can be looked at. */
export function holdClock() {
  const request = requestAnimationFrame;
  window.time = 0;
  window.requestAnimationFrame = (callback) => request(() => callback(window.time));
}

export async function setTime(page, time) {
  await page.evaluate((time) => (window.time = time), time);
  await ready(page);
}

/** How the figure of a bare page fails to fit: by being too wide, or by short words that break across lines. */
export function layoutFaults(page) {
  return page.locator(".card").evaluate((card) => {
    const faults = card.scrollWidth > card.clientWidth ? ["too wide"] : [];
    const [texts, range] = [document.createTreeWalker(card, NodeFilter.SHOW_TEXT), new Range()];
    while (texts.nextNode()) {
      for (const { 0: word, index } of texts.currentNode.data.matchAll(/\b\w{2,12}\b/g)) {
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        if (range.getClientRects().length > 1) faults.push(word);
      }
    }
    return faults;
  });
}

/** What axe finds wrong with the figure of a bare page, or with all of any other page. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run(window.figure ?? document));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
