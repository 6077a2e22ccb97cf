// Checks a trace in Node, apart from any page and its state.
import { readFileSync } from "node:fs";
import * as page from "../../../target/bindings/nanobots.js";
import * as solver from "../../../target/bindings/solver.js";

const binary = (name) => readFileSync(new URL(`../../../target/bindings/${name}_bg.wasm`, import.meta.url));
page.initSync({ module: binary("nanobots") });
solver.initSync({ module: binary("solver") });

/** The first arguments of every binding that takes a problem, from .mdl files. */
function problemOf({ source, target, isLightning = false }) {
  return [...[source, target].map((mdl) => mdl && page.openBinaryFile(mdl, "target").model.bytes), isLightning];
}

/** The steps that can be played, and any fault. */
export function verdictOf({ trace, ...problem }) {
  return solver.checkTrace(...problemOf(problem), trace, undefined, { trace: "" });
}

/** The same, with the energy after the last of those steps. */
export function checked({ trace, ...problem }) {
  const [verdict, scene] = [verdictOf({ trace, ...problem }), new page.ReplayScene(...problemOf(problem))];
  scene.load(trace);
  scene.endAt(verdict.steps);
  while (scene.indexMore());
  const { energy } = scene.stepStatus(verdict.steps);
  scene.free();
  return { ...verdict, energy };
}

export function planTrace(problem, planner) {
  return solver.makePlan(...problemOf(problem), { planner }, () => {}).trace;
}
