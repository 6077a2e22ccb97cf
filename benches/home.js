// Times the home page from the start of its first request until each exhibit is drawn, and until it has moved.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { skipDrawCalls } from "../tests/browser/support/init-scripts.js";
import { Site } from "../tests/browser/support/site.js";
import { median, round } from "./figures.js";

const RUNS = 5;
const NETWORKS = {
  local: { latency: 0, downloadThroughput: -1 },
  "20 Mbit/s, 40 ms": { latency: 40, downloadThroughput: 20e6 / 8 },
};

function instrument() {
  window.times = {};
  CanvasRenderingContext2D.prototype.drawImage = function () {
    const figure = this.canvas.getRootNode().host;
    if (!figure?.inert) return;
    const times = (window.times[figure.localName] ??= { drawn: performance.now() });

    // Each plays as soon as it has steps.
    if (figure.steps > 0) times.moving ??= performance.now();
  };
}

async function visit(site, network) {
  // Draw calls are switched off, since software rasterising would swamp the rest.
  const page = await site.visit("icon.svg", {
    init: `(${skipDrawCalls})(); (${instrument})()`,
    viewport: { width: 1200, height: 740 },
  });
  const session = await page.context().newCDPSession(page);
  await session.send("Network.emulateNetworkConditions", { offline: false, uploadThroughput: -1, ...network });
  // The new profile is still starting up.
  await page.waitForTimeout(700);
  await page.goto(site.url);
  await page.waitForFunction(() => Object.values(window.times).filter((times) => times.moving).length === 3, null, {
    polling: 500,
  });
  const times = await page.evaluate(() => window.times);
  await page.context().close();
  return times;
}

const site = await Site.start(["--disable-gpu-compositing"]);
site.headers.set("content-encoding", "gzip");
for (const entry of readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())) {
  const path = join(entry.parentPath, entry.name);
  site.files.set(relative("dist", path), gzipSync(readFileSync(path)));
}
// A reader's browser has its graphics process running already. Each visit still has an empty cache.
await visit(site, NETWORKS.local);
const rows = [];
for (const [name, network] of Object.entries(NETWORKS)) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await visit(site, network));
  for (const exhibit of Object.keys(runs[0]).sort()) {
    const typical = (moment) => round(median(runs.map((run) => run[exhibit][moment])));
    rows.push({ network: name, exhibit, "drawn ms": typical("drawn"), "moving ms": typical("moving") });
  }
}
await site.stop();
console.table(rows);
