// The Share dialog: each thing that it gives must show what the figure showed.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { accessibilityFaults } from "./support/audits.js";
import { read, ready, stage, waitForIdle } from "./support/figure.js";
import { drag, press } from "./support/input.js";
import { FIGURES, PHONE, SAMPLES } from "./support/samples.js";
import { site } from "./support/suite.js";

const OPTIONS = { viewport: { width: 560, height: 700 }, reducedMotion: "reduce" };
const folder = mkdtempSync(join(tmpdir(), "cubelab-share-"));
after(() => rmSync(folder, { recursive: true }));

/** A 3×3×3 model with a pillar of two voxels. */
const PILLAR = Buffer.from([3, 0, 0b100100, 0, 0]);

async function textOf(page, name) {
  await press(page, name);
  return page.getByRole("textbox", { name, exact: true }).inputValue();
}

async function save(page, format) {
  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: 120_000 }),
    press(page, `Save as ${format}`),
  ]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

const stateIn = (scope) =>
  scope
    .locator(FIGURES)
    .first()
    .evaluate((figure) => figure.ready.then(() => figure.state));

const orbit = (page) => drag(page, { x: 150, y: 300 }, { x: 210, y: 330 });
const CHANGES = {
  expogo: async (page) => {
    await press(page, "Options");
    await press(page, "Keep");
    await page.getByRole("textbox", { name: "Target" }).fill("-7, 4");
    await page.keyboard.press("Enter");
    await page.getByRole("combobox", { name: "Map" }).selectOption("last");
    await press(page, "Options");
    await press(page, "Step back");
    await orbit(page);
    return ["target", "map", "keep", "step", "camera"];
  },
  tiles: async (page) => {
    await page.getByRole("combobox", { name: "Game" }).selectOption("threes");
    for (const key of "asdwas") await stage(page).press(key);
    return ["game", "seed", "start"];
  },
  nanobots: async (page) => {
    await stage(page).press("ArrowRight");
    await stage(page).press("ArrowDown");
    await orbit(page);
    return ["model", "planner", "step", "layer", "camera"];
  },
};

for (const [name, change] of Object.entries(CHANGES)) {
  test(`the preview, link, element, iframe and offline file all show ${name} as the reader left it`, async () => {
    const page = await site.mount(SAMPLES[name], OPTIONS);
    const names = await change(page);
    const state = await read(page, "state");
    assert.deepEqual(Object.keys(state).sort(), names.sort());
    await press(page, "Share");
    assert.deepEqual(await stateIn(page.getByRole("dialog")), state);
    const [link, element, iframe] = [
      await textOf(page, "Link"),
      await textOf(page, "Element"),
      await textOf(page, "Iframe"),
    ];
    const file = await save(page, "HTML");
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.evaluate(() =>
      window.figure.shadowRoot.querySelector("canvas").dispatchEvent(new Event("pointerleave")),
    );
    const pixels = async (page) => (
      await waitForIdle(page),
      PNG.sync.read(Buffer.from((await stage(page).evaluate((canvas) => canvas.toDataURL())).slice(22), "base64")).data
    );
    const original = await pixels(page);

    // Another reader, with no saves.
    const other = await site.visit(link.slice(site.url.length), OPTIONS);
    assert.deepEqual(await stateIn(other), state);
    await press(other, "Hide this note");
    await other.evaluate(() => window.figure.shadowRoot.activeElement.blur());
    await other.mouse.move(0, 0);
    const linked = await pixels(other);
    assert.ok(linked.filter((value, at) => Math.abs(value - original[at]) > 40).length < original.length / 1000);

    site.files.set("blog/post.html", `<!doctype html><link rel="icon" href="data:,">${element}${iframe}`);
    await other.goto(`${site.url.replace("127.0.0.1", "localhost")}blog/post.html`);
    assert.deepEqual(await stateIn(other), state);
    assert.deepEqual(await stateIn(other.frameLocator("iframe")), state);

    const requests = [];
    other.on("request", (request) => /^http/.test(request.url()) && requests.push(request.url()));
    await other.goto(pathToFileURL(file).href);
    assert.deepEqual(await stateIn(other), state);
    assert.deepEqual([requests, await other.getByRole("alert").count()], [[], 0]);
  });
}

test("a file that the reader opened travels inside, and markup in its name or in alt stays text", async () => {
  const markup = `"><img src=x onerror=alert(1)>'&amp;`;
  const page = await site.mount(SAMPLES.nanobots.replace(` step="150"`, ""), OPTIONS);
  await page.evaluate((alt) => window.figure.setAttribute("alt", `</title></script>${alt}`), markup);
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: `${markup}.mdl`, mimeType: "application/octet-stream", buffer: PILLAR });
  await page.getByRole("option", { name: markup }).waitFor({ state: "attached" });
  const steps = await read(page, "steps");
  await press(page, "Share");
  const [link, element, iframe] = [
    await textOf(page, "Link"),
    await textOf(page, "Element"),
    await textOf(page, "Iframe"),
  ];
  site.files.set("post.html", `<!doctype html><link rel="icon" href="data:,">${element}${iframe}`);
  const other = await site.visit("icon.svg", OPTIONS);
  for (const url of [link, `${site.url}post.html`, pathToFileURL(await save(page, "HTML")).href]) {
    await other.goto(url);
    assert.equal(await other.locator(FIGURES).evaluate((figure) => figure.ready.then(() => figure.steps)), steps);
    assert.equal(await other.getByRole("option", { name: markup }).count(), 1);
    assert.equal(await other.locator("img").count(), 0);
  }
  assert.equal(await other.title(), `</title></script>${markup}`);
});

/** The number of frames, the size, the length in seconds and some pixels of an animated image, as the browser reads it. */
function decodeGif(bytes) {
  return (async () => {
    const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount } = decoder.tracks.selectedTrack;
    const violet = async (frameIndex) => {
      const { image } = await decoder.decode({ frameIndex });
      const context = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.displayWidth, image.displayHeight);
      return data.filter((blue, at) => at % 4 === 2 && blue > data[at - 1] + 90).length;
    };
    return [frameCount, await violet(0), await violet(frameCount >> 1), await violet(frameCount - 1)];
  })();
}

test("the PNG is the picture, and the GIF and video run through it and leave the figure as it was", async () => {
  const page = await site.newPage(
    `<cubelab-expogo target="2,3" step="1" controls="share" style="width:200px;height:160px"></cubelab-expogo>`,
    OPTIONS,
  );
  const state = await read(page, "state");
  await page.evaluate(() => (window.events.changes = 0));
  await press(page, "Share");
  const png = PNG.sync.read(readFileSync(await save(page, "PNG")));
  assert.deepEqual([png.width, png.height], [396, 316]);
  assert.ok(png.data.filter((blue, at) => at % 4 === 2 && blue > png.data[at - 1] + 90).length > 50);

  const [count, first, middle, last] = await page.evaluate(decodeGif, [...readFileSync(await save(page, "GIF"))]);
  assert.ok(count > 20 && first < middle && middle < last, String([count, first, middle, last]));

  const video = await page.evaluate(
    async (bytes) => {
      const video = Object.assign(document.createElement("video"), {
        src: URL.createObjectURL(new Blob([new Uint8Array(bytes)])),
      });
      await new Promise((resolve, reject) => Object.assign(video, { onloadeddata: resolve, onerror: reject }));
      return [video.videoWidth, Math.round(video.duration)];
    },
    [...readFileSync(await save(page, "Video"))],
  );
  assert.deepEqual(video, [396, 2]);
  assert.deepEqual([await read(page, "state"), await page.evaluate(() => window.events.changes)], [state, 0]);
});

test("a game is recorded as its replay, a recording can be cancelled, and a chart has a PNG too", async () => {
  const page = await site.newPage(SAMPLES.tiles.replace(">", ` style="width:330px;height:440px">`), OPTIONS);
  for (const key of "asdw".repeat(5)) await stage(page).press(key);
  const state = await read(page, "state");
  await press(page, "Share");
  await press(page, "Save as GIF");
  await page.locator("progress[value]").waitFor();
  await press(page, "Cancel");
  await page.getByRole("button", { name: "Save as GIF" }).waitFor();
  await press(page, "Close");
  assert.deepEqual(await read(page, "state"), state);

  await page.getByRole("combobox", { name: "Mode" }).selectOption("maximum");
  await ready(page);
  await press(page, "Share");
  const { data } = PNG.sync.read(readFileSync(await save(page, "PNG")));
  assert.ok(data.filter((blue, at) => at % 4 === 2 && blue > data[at - 1] + 90).length > 500);
});

test("on a phone the dialog fits, passes axe, works by keyboard and gives the focus back", async () => {
  const page = await site.mount(SAMPLES.expogo, {
    ...PHONE,
    viewport: { width: 320, height: 640 },
    colorScheme: "dark",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const share = page.getByRole("button", { name: "Share", exact: true }).first();
  await share.press("Enter");
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("combobox", { name: "Theme" }).selectOption("light");
  await dialog.getByRole("combobox", { name: "Controls" }).selectOption("none");
  await dialog.getByRole("checkbox", { name: "Play by itself" }).press("Space");
  await dialog.getByRole("button", { name: "Copy" }).press("Enter");
  await dialog.getByRole("button", { name: "Copied" }).waitFor();
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /<cubelab-expogo target="2,3" autoplay theme="light" controls="none" loading="eager" style=/,
  );
  assert.ok(await dialog.evaluate((dialog) => dialog.scrollWidth <= dialog.clientWidth));
  assert.deepEqual(await accessibilityFaults(page), []);
  await page.keyboard.press("Escape");
  assert.ok(await share.evaluate((button) => button.matches(":focus")));
  assert.deepEqual(await read(page, "state"), { target: "2,3" });
});

test("a snippet has the view, pace and loop that were chosen, and its own trace, and loads far below the screen", async () => {
  const page = await site.mount(
    `<cubelab-nanobots model="arch" resolution="12" step="50%" highlight="layer 2"></cubelab-nanobots>`,
    OPTIONS,
  );
  const [energy, step] = [await read(page, "energy"), await read(page, "step")];
  await press(page, "Share");
  await page.getByRole("combobox", { name: "Show" }).selectOption("Layer map");
  await page.getByRole("dialog").getByRole("combobox", { name: "Speed" }).selectOption("0.5×");
  await page.getByRole("checkbox", { name: "Loop" }).check();
  await page.locator("#cubelab-preview .map").waitFor();
  const element = await textOf(page, "Element");
  for (const part of [`only="layer"`, `speed="0.5"`, " loop ", `highlight="layer 2"`, `trace="data:`, "min-height:2"])
    assert.ok(element.includes(part), `${part} in ${element}`);
  assert.doesNotMatch(await textOf(page, "Link"), /trace=/);
  await press(page, "Element");
  await page.getByRole("checkbox", { name: "Keep this plan" }).uncheck();
  assert.doesNotMatch(await textOf(page, "Element"), /trace=/);

  // With another planner named, only a pinned trace can give the same energy.
  const pasted = element.replace("<cubelab-nanobots", `<cubelab-nanobots planner="sweep"`);
  site.files.set(
    "post.html",
    `<!doctype html><link rel="icon" href="data:,"><div style="height:400vh"></div>${pasted}`,
  );
  const other = await site.visit("post.html", OPTIONS);
  await other.waitForFunction((step) => document.querySelector("cubelab-nanobots").step === step, step);
  assert.equal(await other.locator(FIGURES).evaluate((figure) => figure.energy), energy);
});
