// Follows the recipes of docs/recipes.md, with their own text, in the real programs. The main suite has reveal.js.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { bots } from "cubelab/core";
import { stage } from "../browser/support/figure.js";
import { colourCount } from "../browser/support/pixels.js";
import { site } from "../browser/support/suite.js";
import { freshFolder, publish, ROOT, run, startServer, tool } from "./support.js";

/** The code blocks under a heading. */
function blocksOf(host) {
  const section = readFileSync(join(ROOT, "docs/recipes.md"), "utf8")
    .split(/^## /m)
    .find((text) => text.startsWith(host));
  return [...section.matchAll(/^(`{3,})\w*\n([^]*?)^\1$/gm)].map(([, , code]) => code);
}

/** A new folder with these files, and with Cubelab's in `assets`. */
function project(files, assets) {
  const folder = freshFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  for (const name of ["cubelab.js", "cubelab", "cubelab.standalone.js"])
    cpSync(join(ROOT, "dist", name), join(folder, assets, name), { recursive: true });
  return folder;
}

async function assertDraws(figure) {
  await figure.evaluate((figure) => customElements.whenDefined(figure.localName).then(() => figure.ready));
  assert.deepEqual([await figure.getByRole("alert").count(), (await colourCount(figure)) > 20], [0, true]);
}

test("mdBook: a figure in a nested chapter draws, keeps its keys and follows the theme", async () => {
  const [head, chapter] = blocksOf("mdBook");
  const summary = "- [One](one.md)\n- [Two](part/two.md)\n- [Three](three.md)";
  const folder = project(
    { "book.toml": "", "theme/head.hbs": head, "src/SUMMARY.md": summary, "src/part/two.md": chapter },
    "src",
  );
  await run(folder, tool("mdbook"), "build");
  publish(site, join(folder, "book"), "book");
  const page = await site.visit("book/part/two.html");
  const figure = page.locator("cubelab-tiles");
  await assertDraws(figure);
  await stage(figure).click();
  await page.keyboard.press("ArrowLeft");
  await page.getByRole("button", { name: "Change theme" }).click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await page.waitForFunction(
    () => document.querySelector("cubelab-tiles").shadowRoot.firstChild.dataset.page === "dark",
  );
  assert.deepEqual([await figure.evaluate(({ score }) => score), page.url().endsWith("two.html")], [4, true]);
});

test("Quarto: a document has a figure and a live value", async () => {
  const folder = project({ "post.qmd": blocksOf("Quarto")[0] }, ".");
  // Its launcher finds Deno and Pandoc through variables that activating the environment sets.
  await run(
    folder,
    "micromamba",
    "run",
    "--prefix",
    join(tool("quarto"), "../.."),
    "quarto",
    "render",
    "post.qmd",
    "--output-dir",
    "out",
  );
  publish(site, join(folder, "out"), "quarto");
  const page = await site.visit("quarto/post.html");
  await assertDraws(page.locator("cubelab-expogo"));
  await page.locator("cubelab-value", { hasText: "SEN" }).waitFor();
});

test("Jupyter: a widget shows a model and a trace from Python, and keeps its keys", async () => {
  const { model: target } = await bots.import({ word: "Hi" });
  const { trace, steps } = await bots.plan({ target, seconds: 0 });
  const cells = blocksOf("Jupyter").map((source) => ({
    cell_type: "code",
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  const notebook = JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 4 });
  const folder = project({ "bots.ipynb": notebook, "model.mdl": target, "trace.nbt": trace }, ".");
  const token = crypto.randomUUID();
  const flags = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--expose-app-in-browser",
    `--IdentityProvider.token=${token}`,
  ];
  const offline = [
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  const env = { ...process.env, HOME: folder, PATH: `${dirname(tool("jupyter"))}:${process.env.PATH}` };
  const server = await startServer(tool("jupyter", "jupyter-lab"), (port) => [...flags, ...offline, `--port=${port}`], {
    cwd: folder,
    env,
  });
  const page = await (await site.browser.newContext({ viewport: { width: 1200, height: 1000 } })).newPage();
  await page.goto(`${server}/lab/tree/bots.ipynb?token=${token}`);
  await page.getByText(/\| Idle/).waitFor({ timeout: 120_000 });
  await page.evaluate(() => window.jupyterapp.commands.execute("notebook:run-all-cells").then(() => 0));
  const figure = page.locator("cubelab-nanobots");
  await assertDraws(figure);
  await stage(figure).focus();
  // Jupyter would add a cell for B, and go to the cell below for the arrow.
  for (const key of ["End", "ArrowDown", "b"]) await page.keyboard.press(key);
  const state = await figure.evaluate(({ step, state }) => [step, "layer" in state]);
  assert.deepEqual([state, await page.locator(".jp-CodeCell").count()], [[steps, true], cells.length]);
});
