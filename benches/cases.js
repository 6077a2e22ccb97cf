// The traces that the benchmarks run.
import { gunzipSync } from "node:zlib";
import { fromArchive, reference } from "../tests/browser/support/reference-data.js";
import { planTrace } from "../tests/browser/support/checker.js";

export function defaultTrace(problem) {
  const target = fromArchive("problemsL.zip", `${problem}_tgt.mdl`);
  return { name: `${problem} default`, target, trace: fromArchive("dfltTracesL.zip", `${problem}.nbt`) };
}

export function teamTrace(path) {
  const problem = path.match(/F[ADR]\d+/)[0];
  const model = (role, kinds) =>
    kinds.includes(problem[1]) ? fromArchive("problemsF.zip", `${problem}_${role}.mdl`) : undefined;
  const trace = reference(`teams/${path}`);
  return {
    name: path.replace(/\..*/, ""),
    source: model("src", "DR"),
    target: model("tgt", "AR"),
    trace: path.endsWith(".gz") ? gunzipSync(trace) : trace,
  };
}

export const largestTeamTraces = () =>
  [
    "diamond-princess/FR111.nbt.gz",
    "line-graph/FA182.nbt.gz",
    "diamond-princess/FA177.nbt.gz",
    "diamond-princess/FD186.nbt",
  ].map(teamTrace);

/** Builds the model and takes it apart again, so many times over. */
export function repeated({ name, target, trace }, times) {
  const apart = planTrace({ source: target }, "sweep");
  const cycle = [trace.subarray(0, -1), apart.subarray(0, -1)];
  return {
    name: `${name}, built and cleared ×${times}`,
    source: new Uint8Array(target.length).fill(target[0], 0, 1),
    trace: Buffer.concat([...Array(times).fill(cycle).flat(), trace.subarray(-1)]),
  };
}
