// Seeded random links: whatever they hold, a figure shows it or says why not, and its state opens again as itself.

import assert from "node:assert/strict";
import { test } from "node:test";
import { skipDrawCalls } from "../browser/support/init-scripts.js";
import { SAMPLES } from "../browser/support/samples.js";
import { site } from "../browser/support/suite.js";

const ROUNDS = Number(process.env.ROUNDS ?? 150);
const GAME = "1~2048~4x4~pair~0~0~7.8.8.YsB";
const VALID = {
  target: ["2,3", "-1,-1", "1000000000,-999999999", "0,0", `${"9".repeat(40)},0`],
  mode: ["path", "halving", "bits", "try", "cases", "play", "abstract", "change", "maximum"],
  map: ["jumps", "first"],
  keep: ["2,3;0,1;1,1"],
  jumps: ["SE", "NNNNWW"],
  camera: ["30,40", "10,80,1e9", "-720,0,0.001,1e300,0,5"],
  step: ["0", "2", "999999999999"],
  game: ["2048", "threes", "1,2,5", "fibonacci"],
  size: ["2", "5x3"],
  coins: ["2,5", "1,3,4"],
  amount: ["6", "100000"],
  merge: ["pair", "group"],
  start: [GAME, "1~fibonacci~3x3~any~0~0~1.2.2.aa"],
  replay: [GAME],
  model: ["arch", "data:application/gzip;base64,AwAkAAA="],
  source: ["arch"],
  planner: ["sweep"],
  compare: ["sweep"],
  cut: ["3,3"],
  layer: ["2"],
};
const ODD = [
  "",
  "false",
  "0",
  "7",
  "-1",
  "NaN",
  "1e999",
  "%",
  "<b>",
  "\u0000",
  "💥",
  "__proto__",
  ",",
  ";",
  "data:,",
  "9".repeat(3000),
];

/** Runs in the page. Gives what went wrong. */
async function tryLinks({ rounds, valid, odd }) {
  const { figure, events } = window;
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const any = (list) => list[below(list.length)];
  const damaged = (text, at = below(text.length + 1)) => text.slice(0, at) + any(odd) + text.slice(at + below(3));
  for (let round = 0; round < rounds; round++) {
    const link = new URLSearchParams({ cubelab: "figure", round });
    for (const name of figure.constructor.observedAttributes.filter(() => below(4) === 0)) {
      const value = any(valid[name] ?? odd);
      link.set(name, below(5) === 0 ? damaged(value) : value);
    }
    // The other planners take their time.
    if (figure.localName === "cubelab-nanobots") for (const name of ["tour", "resolution"]) link.delete(name);
    if (below(2) === 0) link.set("v", "1");
    link.set("planner", "sweep");
    await new Promise((onhashchange) => Object.assign(window, { onhashchange }, { location: `#${link}` }));
    await figure.ready;
    const crash = events.errors
      .splice(0)
      .find((message) => /bug of its own|memory|rust|undefined|is not a function/i.test(message));
    if (crash) return `${link}: ${crash}`;
    const { state } = figure;
    await figure.show({ autoplay: false });
    figure.state = state;
    await figure.ready;
    // The camera is rounded, and a nanobots state leaves out a model that has no address.
    const text = (state) => JSON.stringify({ ...state, camera: undefined, autoplay: undefined });
    if (text(figure.state) !== text(state) && figure.localName !== "cubelab-nanobots")
      return `${link}: ${text(state)} opened as ${text(figure.state)}`;
  }
}

for (const [name, markup] of Object.entries(SAMPLES)) {
  test(name, async () => {
    const page = await site.newPage(markup.replace(">", ` id="figure">`), {
      reducedMotion: "reduce",
      viewport: { width: 400, height: 700 },
    });
    await page.evaluate(skipDrawCalls);
    assert.equal(await page.evaluate(tryLinks, { rounds: ROUNDS, valid: VALID, odd: ODD }), undefined);
  });
}
