// Plays traces under software WebGL with nothing switched off. BASELINE names another build's dist/, to run beside it.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { planTrace } from "../tests/browser/support/checker.js";
import { fromArchive } from "../tests/browser/support/reference-data.js";
import { Site } from "../tests/browser/support/site.js";
import { median, round } from "./figures.js";

const RUNS = Number(process.env.RUNS ?? 3);

function instrument() {
  const { drawImage } = CanvasRenderingContext2D.prototype;
  window.pictures = [];
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawImage.apply(this, args);
    // Reading a pixel back waits for the graphics process, so it shows when a picture is really there.
    const gl = args[0].getContext("webgl2");
    window.finish = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    if (window.pictures.length === 0) window.finish();
    window.pictures.push(performance.now());
  };
}

/** Runs in the page. Plays the whole trace at the default speed. */
async function play() {
  const { figure, pictures } = window;
  const [before, start] = [pictures.length, performance.now()];
  figure.play();
  while (figure.step < figure.steps) await new Promise((resolve) => setTimeout(resolve, 100));
  window.finish();
  return { frames: pictures.length - before, seconds: (performance.now() - start) / 1000 };
}

function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return paths.map((path) => [relative(folder, path), readFileSync(path)]);
}

async function measure(folder, { attributes, files = [] }) {
  const site = await Site.start();
  try {
    // A reader's browser has its graphics process running already.
    const blank = await site.visit("icon.svg");
    await blank.evaluate(() => new OffscreenCanvas(1, 1).getContext("webgl2").finish());
    await blank.waitForTimeout(1000);
    site.files = new Map([...filesIn(folder), ...files]);
    const markup = `<cubelab-nanobots ${attributes}></cubelab-nanobots>`;
    const page = await site.newPage(markup, { init: instrument, viewport: { width: 1016, height: 800 } });
    await page.waitForFunction(() => performance.now() - window.pictures.at(-1) > 3000, null, { timeout: 120_000 });
    await page.evaluate(() => window.finish());
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const metrics = async () => (await session.send("Performance.getMetrics")).metrics;
    const before = await metrics();
    const { frames, seconds } = await page.evaluate(play);
    const after = await metrics();
    const perFrame = (name) => {
      const [start, end] = [before, after].map((list) => list.find((metric) => metric.name === name).value);
      return (1000 * (end - start)) / frames;
    };
    return {
      "frames a second": frames / seconds,
      "script ms a frame": perFrame("ScriptDuration"),
      "main thread ms a frame": perFrame("TaskDuration"),
      "first picture ms": await page.evaluate(() => window.pictures[0]),
    };
  } finally {
    await site.stop();
  }
}

const target = fromArchive("problemsF.zip", "FA186_tgt.mdl");
const cases = {
  pagoda: { attributes: `model="pagoda"` },
  FA186: {
    attributes: `model="model.mdl" trace="trace.nbt"`,
    files: Object.entries({ "model.mdl": target, "trace.nbt": planTrace({ target }, "best") }),
  },
};
const builds = Object.entries({ baseline: process.env.BASELINE, this: "dist" }).filter(([, folder]) => folder);
const rows = [];
for (const [model, item] of Object.entries(cases)) {
  const runs = builds.map(() => []);
  // The builds take turns, so that a change in the machine's load meets both.
  for (let run = 0; run < RUNS; run++) {
    for (const [index, [, folder]] of builds.entries()) runs[index].push(await measure(folder, item));
  }
  for (const [index, [build]] of builds.entries()) {
    const typical = (name) => [name, round(median(runs[index].map((run) => run[name])))];
    rows.push({ model, build, ...Object.fromEntries(Object.keys(runs[index][0]).map(typical)) });
  }
}
console.table(rows);
