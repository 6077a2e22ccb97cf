// The site's page of rules. tests/core/rules_page.rs checks its traces and its numbers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { accessibilityFaults } from "./support/audits.js";
import { drop } from "./support/drop.js";
import { alertText, allReady, read } from "./support/figure.js";
import { skipDrawCalls } from "./support/init-scripts.js";
import { colourCount } from "./support/pixels.js";
import { FIGURES, PHONE, SAMPLES } from "./support/samples.js";
import { site } from "./support/suite.js";

test("on a phone its figures load when near, move no text, report only their own faults, and pass axe", async () => {
  const options = { ...PHONE, deviceScaleFactor: 1, reducedMotion: "reduce", init: skipDrawCalls };
  const page = await site.visit("rules.html", options);
  const places = () => page.locator("figcaption").evaluateAll((all) => all.map((caption) => caption.offsetTop));
  const before = await places();
  await page.waitForFunction(() => document.querySelector("#cube-figure").steps > 0);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.ok(fetched.filter((name) => name.endsWith(".txt")).length < 4);

  await allReady(page);
  assert.deepEqual(await places(), before);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  for (const figure of await page.locator(FIGURES).all()) {
    const [fault, alerts] = [await figure.getAttribute("data-fault"), await figure.getByRole("alert").allInnerTexts()];
    assert.ok(fault ? alerts[0]?.includes(fault) : alerts.length === 0, `${fault}: ${alerts}`);
  }
  assert.deepEqual(await accessibilityFaults(page), []);
});

test("the article leads to it, a trace's table follows and seeks its figure, and the solvers are the files", async () => {
  const page = await site.visit("nanobots.html");
  await page.getByRole("link", { name: "the complete rules" }).click();
  const [figure, current] = [page.locator("#fill-figure"), page.locator("#fill [aria-current=step]")];
  await figure.scrollIntoViewIfNeeded();
  await current.filter({ hasText: "Fill <1,-1,0>" }).waitFor();
  await page.locator("#fill tbody tr").nth(3).click();
  await figure.evaluate((figure) => figure.ready);
  assert.equal(await figure.evaluate(({ step, bots }) => `${step} ${bots[0].command}`), "3 Fill <1,0,0>");
  assert.match(await current.innerText(), /^4\s+Fill <1,0,0>\s+375 \+ 20 \+ 6$/);
  assert.ok((await colourCount(figure)) > 50);
  for (const name of ["solver.py", "solver.mjs"]) {
    const source = readFileSync(new URL(`../../www/site/pages/examples/${name}`, import.meta.url), "utf8");
    assert.equal(await page.locator(`[data-include$="${name}"]`).textContent(), source.trimEnd());
  }
});

test("a model as lines of x y z can be dropped with a solver's trace, and a wrong line loses nothing", async () => {
  const example = (name) => readFileSync(new URL(`../../www/site/pages/examples/rules/${name}`, import.meta.url));
  const page = await site.mount(SAMPLES.nanobots);
  await drop(page, { "gate.xyz": example("gate.xyz"), "gate.txt": example("starter.txt") });
  await page.getByText("gate.txt is valid").waitFor();
  const steps = await read(page, "steps");
  assert.equal(steps, String(example("starter.txt")).trim().split("\n").length);
  await drop(page, { "mine.txt": Buffer.from("1 0 1\n1 one 1\n") });
  assert.match(await alertText(page), /mine.txt: line 2: "one" is not a whole number/);
  assert.equal(await read(page, "steps"), steps);
});
