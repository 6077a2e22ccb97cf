// Times loading and seeking in Chromium, without draw calls or GPU compositing: emulating those would swamp the rest.
import { readFileSync } from "node:fs";
import { skipDrawCalls } from "../tests/browser/support/init-scripts.js";
import { Site } from "../tests/browser/support/site.js";
import { defaultTrace, largestTeamTraces, repeated } from "./cases.js";
import { median, round } from "./figures.js";

function instrument() {
  window.marks = { pictures: [], tasks: [], work: 0 };
  window.timed = (act) => {
    const start = performance.now();
    const result = act();
    window.marks.work += performance.now() - start;
    return result;
  };
  for (const name of ["requestAnimationFrame", "setTimeout"]) {
    const schedule = window[name];
    window[name] = (callback, delay) => schedule((now) => window.timed(() => callback(now)), delay);
  }
  CanvasRenderingContext2D.prototype.drawImage = () => window.marks.pictures.push(performance.now());
  new PerformanceObserver((list) => window.marks.tasks.push(...list.getEntries())).observe({ type: "longtask" });
}

async function exercise({ attributes, colouring }) {
  const { figure, marks } = window;
  // The browser goes on starting its software renderer for a while after the first picture.
  await new Promise((resolve) => setTimeout(resolve, 1500));
  marks.pictures.length = 0;
  const start = performance.now();
  for (const [name, value] of Object.entries(attributes)) figure.setAttribute(name, value);
  await figure.ready;
  const loaded = { first: marks.pictures[0] - start, checked: performance.now() - start };
  const select = figure.shadowRoot.querySelector("select[aria-label=Colour]");
  select.value = colouring;
  select.dispatchEvent(new Event("change"));
  await figure.ready;
  const seeks = [];
  // End to end is the worst case; the rest are spread by the golden ratio.
  for (const share of [1, 0, 1, 0, 0.5, ...Array.from({ length: 25 }, (_, index) => (index * 0.618) % 1)]) {
    const before = performance.now();
    marks.work = 0;
    await window.timed(() => figure.seek(share * figure.steps));
    seeks.push({ work: marks.work, wait: performance.now() - before });
  }
  await new Promise((resolve) => setTimeout(resolve, 100));
  return {
    ...loaded,
    seeks,
    task: Math.max(0, ...marks.tasks.filter((task) => task.startTime > start).map((task) => task.duration)),
  };
}

/** The most memory that the page's process has held, workers included. Linux only. */
async function peakMegabytes(site) {
  const session = await site.browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peak = ({ id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) / 1024;
  return process.platform === "linux"
    ? Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak))
    : undefined;
}

async function measure(item, colouring) {
  const site = await Site.start(["--disable-gpu-compositing"]);
  try {
    const page = await site.newPage(`<cubelab-nanobots model="arch"></cubelab-nanobots>`, {
      init: `(${skipDrawCalls})(); (${instrument})()`,
      viewport: { width: 1040, height: 700 },
    });
    const attributes = { model: "", source: "" };
    for (const [name, bytes] of Object.entries({ model: item.target, source: item.source, trace: item.trace })) {
      if (bytes) site.files.set((attributes[name] = `${name}.bin`), bytes);
    }
    const { first, checked, seeks, task } = await page.evaluate(exercise, { attributes, colouring });
    const { errors } = await page.evaluate(() => window.events);
    if (errors.length > 0) throw new Error(errors[0]);
    return {
      trace: item.name,
      colouring,
      "first picture ms": round(first),
      "checked ms": round(checked),
      "median seek ms": round(median(seeks.map(({ work }) => work))),
      "worst seek ms": round(Math.max(...seeks.map(({ work }) => work))),
      "with waiting": round(Math.max(...seeks.map(({ wait }) => wait))),
      "task over 50 ms": task ? round(task) : "none",
      "peak MB": round(await peakMegabytes(site)),
    };
  } finally {
    await site.stop();
  }
}

const rows = [];
for (const item of [defaultTrace("LA181"), defaultTrace("LA186"), ...largestTeamTraces()]) {
  for (const colouring of ["height", "bot"]) rows.push(await measure(item, colouring));
}
for (const times of [1, 10]) rows.push(await measure(repeated(defaultTrace("LA150"), times), "height"));
console.table(rows);
