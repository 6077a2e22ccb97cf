// The main interactions, in a stock Firefox. Playwright cannot drive one, so this uses Puppeteer.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { SAMPLES } from "../browser/support/samples.js";
import { Site } from "../browser/support/site.js";
import { freshFolder } from "./support.js";

const downloads = freshFolder();
const site = await Site.serve();
const browser = await launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX,
  headless: false,
  defaultViewport: { width: 900, height: 720 },
  extraPrefsFirefox: {
    "webgl.force-enabled": true,
    "browser.download.dir": downloads,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": false,
  },
});
const page = await browser.newPage();
const faults = [];
page.on("pageerror", ({ message }) => message.startsWith("Content-Security-Policy") || faults.push(message));
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => browser.close().then(() => site.stop()));

let shown = 0;
async function show(markup) {
  const name = `page-${shown++}.html`;
  site.files.set(
    name,
    `<!doctype html><meta charset="utf-8"><script type="module" src="cubelab.js"></script>${markup}<div style="height:200vh"></div>`,
  );
  await page.goto(site.url + name);
  await read("state");
}

const read = (name) =>
  page.$eval(
    "body :is(cubelab-expogo, cubelab-tiles, cubelab-nanobots)",
    (figure, name) => figure.ready.then(() => figure[name]),
    name,
  );
/** Puppeteer's own waiting does not see changes inside a shadow root. */
async function find(selector) {
  for (const end = Date.now() + 120_000; Date.now() < end; await setTimeout(100)) {
    const found = await page.$(`>>> ${selector}`);
    if (found) return found;
  }
  throw new Error(`There is no ${selector}.`);
}

const press = async (label) => (await find(`[aria-label="${label}"]`)).click();
const colours = () =>
  page.$eval(
    ">>> canvas",
    (canvas) =>
      new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer))
        .size,
  );

async function drag([x, y], [toX, toY]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(toX, toY, { steps: 4 });
  await page.mouse.up();
}

async function save(format, extension) {
  await press(`Save as ${format}`);
  await find("footer [role=status]::-p-text(aved)");
  assert.match(await page.$eval(">>> footer [role=status]", (status) => status.textContent), /^Saved/);
  for (let tries = 0; tries < 100; tries++, await setTimeout(100)) {
    const name = readdirSync(downloads).find((name) => extension.test(name));
    if (name && readFileSync(join(downloads, name)).length > 0) return join(downloads, name);
  }
  throw new Error(`No ${format} was saved.`);
}

test("Expogo: the wheel scrolls until a click, and then picking, orbiting and zooming work", async () => {
  await show(SAMPLES.expogo);
  assert.ok((await colours()) > 50);
  await page.mouse.move(200, 300);
  await page.mouse.wheel({ deltaY: 100 });
  await page.waitForFunction(() => scrollY > 50);
  await setTimeout(2000);
  const { x, y } = await page.$eval("cubelab-expogo", (figure) => (scrollTo(0, 0), figure.project(-3, 0)));
  await page.keyboard.down("Shift");
  await page.mouse.click(x, y);
  await page.keyboard.up("Shift");
  assert.equal(await read("path"), "WW");
  await drag([150, 150], [250, 180]);
  const { camera } = await read("state");
  await page.mouse.wheel({ deltaY: 100 });
  await page.waitForFunction((camera) => document.querySelector("cubelab-expogo").state.camera !== camera, {}, camera);
  assert.deepEqual([camera.split(",").length, await page.evaluate(() => scrollY)], [6, 0]);
});

test("Tiles: keys, drags, undo, a hint from a worker, and a save that survives a reload", async () => {
  await show(SAMPLES.tiles);
  const opening = await read("board");
  await drag([400, 300], [200, 300]);
  const moved = await read("board");
  await page.keyboard.press("ArrowDown");
  assert.equal(new Set([opening, moved, await read("board")].map(String)).size, 3);
  await page.keyboard.press("z");
  await press("Hint");
  await find(".direction[aria-pressed]");
  await page.reload();
  assert.deepEqual(await read("board"), moved);
  assert.ok((await colours()) > 50);
});

test("Nanobots: a worker plans, and the replay steps, plays and cuts", async () => {
  await show(`<cubelab-nanobots model="arch"></cubelab-nanobots>`);
  await (await page.$(">>> canvas")).focus();
  await page.keyboard.press("ArrowRight");
  assert.equal(await read("step"), 1);
  await page.keyboard.press(" ");
  await page.waitForFunction(() => document.querySelector("cubelab-nanobots").step > 3);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowDown");
  assert.deepEqual([await read("step"), "layer" in (await read("state"))], [await read("steps"), true]);
  assert.ok((await colours()) > 50);
});

test("Share: the link and the offline file show the same state, and the PNG, GIF and video are saved", async () => {
  await show(SAMPLES.nanobots.replace(">", ` theme="dark" style="width:420px;height:480px">`));
  await drag([150, 200], [200, 220]);
  const state = await read("state");
  await press("Share");
  await press("Link");
  const link = await page.$eval(">>> textarea", (field) => field.value);
  const opening = async (format, extension) => readFileSync(await save(format, extension)).toString("latin1", 0, 40);
  assert.match(await opening("PNG", /\.png$/), /^.PNG/);
  assert.match(await opening("GIF", /\.gif$/), /^GIF89a/);
  assert.match(await opening("Video", /\.(mp4|webm)$/), /ftyp|webm/);
  for (const url of [pathToFileURL(await save("HTML", /\.html$/)).href, link]) {
    await page.goto(url);
    assert.deepEqual(await read("state"), state);
    assert.ok((await colours()) > 50);
  }
});

test("the iframe page draws, and a strict policy that lacks a directive has it named", async () => {
  await page.goto(`${site.url}cubelab/embed.html?exhibit=expogo&target=3,0`);
  await page.waitForSelector("cubelab-expogo");
  assert.deepEqual([await read("path"), (await colours()) > 50], ["EE", true]);
  for (const [policy, missing] of [
    ["script-src 'self'", /must allow script-src 'wasm-unsafe-eval'/],
    ["script-src 'self' 'wasm-unsafe-eval'", /must allow worker-src blob:/],
  ]) {
    site.headers.set("content-security-policy", policy);
    await show(SAMPLES.nanobots);
    assert.match(await page.$eval(">>> [role=alert]", (alert) => alert.textContent), missing);
  }
});
