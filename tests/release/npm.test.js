// The npm package runs all three exhibits and the library in a fresh project, however it got there.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { press } from "../browser/support/input.js";
import { colourCount } from "../browser/support/pixels.js";
import { FIGURES, SAMPLES } from "../browser/support/samples.js";
import { site } from "../browser/support/suite.js";
import { commit, freshFolder, publish, ROOT, run } from "./support.js";

const page = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${script}"></script>${Object.values(SAMPLES).join("")}`;
const MAIN = `import "cubelab";
import type { NanobotsElement } from "cubelab";
const bots: NanobotsElement | null = document.querySelector("cubelab-nanobots");
bots?.addEventListener("error", (event) => console.error(event.detail.message));
export const energy: bigint | undefined = bots?.energy;
// @ts-expect-error There is no such direction.
export const wrong = () => document.createElement("cubelab-tiles").move("sideways");
Object.assign(window, { solve: async (): Promise<string | null> => (await import("cubelab/core")).expogo.path(2n, 3n) });
Object.assign(window, { pay: async (): Promise<bigint[] | null> => (await import("cubelab/core")).tiles.change([1, 3, 4], 6).then(({ optimal }) => optimal) });
`;
const PLAN = `import { bots } from "cubelab/core";
const { model: target } = await bots.import({ word: "Hi" });
const { trace, energy } = await bots.plan({ target, seconds: 0 });
const checked = await bots.check({ target, trace });
console.log(checked.valid, checked.energy === energy, typeof energy);
`;

async function assertRuns(url) {
  const tab = await site.visit(url);
  await tab.waitForFunction(() => customElements.get("cubelab-nanobots"));
  const facts = await tab.locator(FIGURES).evaluateAll(async (figures) => {
    await Promise.all(figures.map((figure) => figure.ready));
    return [figures[0].path, figures[1].board.length, figures[2].step];
  });
  assert.deepEqual(facts, ["SEN", 4, 150]);
  for (const figure of await tab.locator(FIGURES).all()) assert.ok((await colourCount(figure)) > 20);
  if (!url.startsWith("plain"))
    assert.deepEqual(await tab.evaluate(async () => [await window.solve(), await window.pay()]), ["SEN", [3n, 3n]]);
  await press(tab.locator("cubelab-expogo"), "Share");
  await Promise.all([tab.waitForEvent("download"), press(tab, "Save as HTML")]);
}

async function assertInstalls(source) {
  const project = freshFolder();
  const files = {
    "package.json": `{"type":"module"}`,
    "main.ts": MAIN,
    "plan.js": PLAN,
    "index.html": page("/main.ts"),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  await run(project, "npm", "install", "--no-audit", source, "vite@8", "typescript@6");
  await run(project, "npx", "tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "main.ts");
  await run(project, "node", "--input-type=module", "--eval", `import "cubelab"`);
  assert.equal(await run(project, "node", "plan.js"), "true true bigint\n");
  const installed = join(project, "node_modules/cubelab");
  const { customElements } = JSON.parse(readFileSync(join(installed, "package.json")));
  assert.equal(JSON.parse(readFileSync(join(installed, customElements))).modules[0].declarations.length, 6);

  publish(site, installed, "package");
  site.files.set("plain.html", page("package/dist/cubelab.js"));
  await assertRuns("plain.html");

  await run(project, "npx", "vite", "build", "--base", "./");
  publish(site, join(project, "dist"), "built");
  await assertRuns("built/index.html");

  const { createServer } = await import(pathToFileURL(join(project, "node_modules/vite/dist/node/index.js")));
  const server = await createServer({ root: project, logLevel: "warn", server: { host: "127.0.0.1" } });
  try {
    await assertRuns((await server.listen()).resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
}

test("from the packed tarball", async () => {
  const folder = freshFolder();
  await run(ROOT, "npm", "pack", "--pack-destination", folder);
  await assertInstalls(join(folder, readdirSync(folder)[0]));
});

test("from a git URL", () => assertInstalls(`git+${pathToFileURL(ROOT)}#${commit}`));
