// The solver's WebAssembly module, called with .mdl files as the page would call it.
import { readFileSync } from "node:fs";
import * as page from "../target/bindings/nanobots.js";
import * as solver from "../target/bindings/solver.js";

page.initSync({ module: readFileSync("target/bindings/nanobots_bg.wasm") });
solver.initSync({ module: readFileSync("target/bindings/solver_bg.wasm") });

const packed = (mdl) => mdl && page.openBinaryFile(mdl, "target").model.bytes;

export function checkTrace({ source, target, trace }) {
  return solver.checkTrace(packed(source), packed(target), false, trace, undefined, { trace: "" });
}

export function planTrace({ source, target }, planner) {
  return solver.makePlan(packed(source), packed(target), false, { planner }, () => {}).trace;
}
