// Serves the built site from a subfolder, and drives it in Chromium as a reader would.
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { unescape } from "node:querystring";
import { chromium } from "playwright-core";
import { ready } from "./figure.js";
import { fastClock } from "./init-scripts.js";

const ROOT = join(import.meta.dirname, "../../..");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const DESKTOP = { width: 900, height: 700 };

const UNWANTED_FEATURES = [
  // Chromium loads its address bar's pages for each new window, which costs as much as the test's own page.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // The flag replaces Playwright's own. These would upset its input and navigation,
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
  "PaintHolding,SuppressFullscreenFromUnfocusedView,AvoidCorsURLLoaderRestartOnRedirect",
  // and these would use the network.
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
].join();

/** Runs in the page. Sets `window.figure` to the first element, and records its events in `window.events`. */
function watchFigure() {
  const [figure, events] = [document.body.firstElementChild, { changes: 0, errors: [] }];
  figure.addEventListener("change", () => events.changes++);
  figure.addEventListener("error", (event) => events.errors.push(event.detail.message));
  Object.assign(window, { figure, events });
}

const barePage = (markup) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <meta name="color-scheme" content="light dark"><title>Test</title><link rel="icon" href="icon.svg">
  <body>${markup}<script>(${watchFigure})()</script><script type="module" src="cubelab.js"></script>`;

/** Runs in the page. Removes whatever one test could leave for the next. */
async function emptyPage() {
  document.body.replaceChildren();
  for (const style of document.querySelectorAll("style")) style.remove();
  // A removed figure is freed, and may save, in the next task.
  await new Promise((resolve) => setTimeout(resolve));
  localStorage.clear();
  history.replaceState(null, "", "test.html");
  scrollTo(0, 0);
}

export class Site {
  /** Extra files, by their path under the site. A function is awaited for each request. */
  files = new Map();
  /** Sent with every response. */
  headers = new Map();
  /** The pages that `mount` reuses, by their device options. */
  #sharedPages = new Map();
  /** Uncaught errors and WebGL errors, from every page. */
  #pageErrors = [];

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
    const type = TYPES[path.endsWith("/") ? ".html" : extname(path)] ?? "application/octet-stream";
    response.statusCode = body ? 200 : 404;
    for (const [name, value] of this.headers) response.setHeader(name, value);
    response.setHeader("content-type", type).setHeader("access-control-allow-origin", "*").end(body);
  }

  /** Opens a page of the site in a new browser context. `init` runs before the page's own scripts. */
  async visit(path, { init, ...options } = {}) {
    const context = await this.browser.newContext({ viewport: DESKTOP, ...options });
    const page = this.watch(await context.newPage());
    if (init) await page.addInitScript(init);
    await page.goto(new URL(path, this.url).href);
    return page;
  }

  /** Makes the page's uncaught errors and WebGL errors fail the test. */
  watch(page) {
    page.on("pageerror", (error) => this.#pageErrors.push(error.message));
    page.on("console", (message) => {
      if (/GL_INVALID|INVALID_|panicked/.test(message.text())) this.#pageErrors.push(message.text());
    });
    return page;
  }

  /** Opens a new bare page around `markup`. See `watchFigure` for the globals that it has. */
  async newPage(markup, { isAwaited = true, ...options } = {}) {
    this.files.set("test.html", barePage(markup));
    const page = await this.visit("test.html", options);
    if (isAwaited) await ready(page);
    return page;
  }

  /**
   * Like `newPage` with `fastClock`, but reuses an open page, which has its WebAssembly and shaders compiled.
   * A test that patches globals, routes requests or watches the page load must use `newPage`, which the options
   * `init` and `isAwaited: false` imply.
   */
  async mount(markup, options = {}) {
    if (options.init || options.isAwaited === false) return this.newPage(markup, options);
    const { viewport = DESKTOP, colorScheme = "light", reducedMotion = "no-preference", ...device } = options;
    const key = JSON.stringify(device);
    const page = this.#sharedPages.get(key);
    if (!page) {
      this.#sharedPages.set(key, await this.newPage(markup, { ...options, init: fastClock }));
      return this.#sharedPages.get(key);
    }
    // The test may reload the page.
    this.files.set("test.html", barePage(markup));
    await page.evaluate(emptyPage);
    await page.mouse.move(0, 0);
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion });
    await page.evaluate(`document.body.innerHTML = ${JSON.stringify(markup)}; (${watchFigure})(); figure.ready`);
    return page;
  }

  /** Closes every page, or with `keepsShared` just empties those that `mount` reuses. Returns the pages' errors. */
  async closePages({ keepsShared = false } = {}) {
    if (!keepsShared) this.#sharedPages.clear();
    const shared = [...this.#sharedPages.values()];
    for (const page of shared) await page.evaluate(emptyPage);
    const errors = [...this.#pageErrors];
    const others = this.browser.contexts().filter((context) => !shared.includes(context.pages()[0]));
    await Promise.all(others.map((context) => context.close()));
    this.#pageErrors = [];
    this.files.clear();
    this.headers.clear();
    return errors;
  }

  async stop() {
    await this.browser?.close();
    this.server.closeAllConnections();
    this.server.close();
  }
}
