// Times the planners' first plans, natively on one core and in WebAssembly, and then runs steps.rs and hard.rs.
import { spawnSync } from "node:child_process";
import { fromArchive } from "../tests/browser/support/reference-data.js";
import { cost, scratch, secondsFor } from "./command.js";
import { round } from "./figures.js";
import { planTrace } from "../tests/browser/support/checker.js";

/** For each planner, some of its slowest problems: at a resolution of 50 or less, and of all. */
const CASES = { best: ["FA045", "FR041", "FA181", "FR113", "FR115"], worms: ["FA053", "FA178", "FA186"] };

function native(planner, models) {
  const flags = Object.entries(models).flatMap(([role, bytes]) => (bytes ? [`--${role}`, scratch(role, bytes)] : []));
  const run = cost(["bots", "plan", "--planner", planner, "--attempts", "0", ...flags, "-o", scratch("out")]);
  return { "native s": round(run.seconds), "native MB": round(run.megabytes) };
}

function wasm(planner, models) {
  return { "WebAssembly s": round(secondsFor(() => planTrace(models, planner))) };
}

const rows = Object.entries(CASES).flatMap(([planner, problems]) =>
  problems.map((problem) => {
    const source = problem[1] === "A" ? undefined : fromArchive("problemsF.zip", `${problem}_src.mdl`);
    const models = { source, target: fromArchive("problemsF.zip", `${problem}_tgt.mdl`) };
    return { planner, problem, R: models.target[0], ...native(planner, models), ...wasm(planner, models) };
  }),
);
console.table(rows);
const benches = ["--bench", "steps", "--bench", "hard"];
process.exitCode = spawnSync("cargo", ["bench", "--quiet", ...benches], { stdio: "inherit" }).status;
