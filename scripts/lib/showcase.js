// Plans the home page's first model at build time, so that its bots set off without waiting for the planner.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BINDINGS } from "./plugins.js";

async function load(name) {
  const bindings = await import(pathToFileURL(join(BINDINGS, `${name}.js`)));
  bindings.initSync({ module: await readFile(join(BINDINGS, `${name}_bg.wasm`)) });
  return bindings;
}

export async function plannedTrace(model) {
  const [{ galleryModel }, { makePlan }] = await Promise.all([load("nanobots"), load("solver")]);
  return makePlan(undefined, galleryModel(model).bytes, false, { planner: "best" }, () => undefined).trace;
}
