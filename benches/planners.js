// Times the planners' first plans, natively on one core and in WebAssembly, and then runs steps.rs.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { initSync, makePlan } from "../target/bindings/workshop.js";
import { fromArchive } from "../tests/browser/harness.js";
import { round } from "./figures.js";

/** For each planner, some of its slowest problems: at a resolution of 50 or less, and of all. */
const CASES = { best: ["FA045", "FR041", "FA181", "FR115"], worms: ["FA053", "FA178", "FA186"] };

initSync({ module: readFileSync("target/bindings/workshop_bg.wasm") });
const folder = mkdtempSync(join(tmpdir(), "cubelab-bench-"));

function native(planner, models) {
  const flags = Object.entries(models).flatMap(([role, bytes]) => {
    if (bytes) writeFileSync(join(folder, role), bytes);
    return bytes ? [`--${role}`, join(folder, role)] : [];
  });
  const call = ["target/release/cubelab", "bots", "plan", "--planner", planner, "--attempts", "0", ...flags];
  const run = spawnSync("/usr/bin/time", ["-f", "%U %S %M", ...call, "-o", join(folder, "out")], { encoding: "utf8" });
  if (run.status !== 0) throw new Error(`GNU time could not run the planner: ${run.error ?? run.stderr}`);
  const [user, system, kilobytes] = run.stderr.split(" ").map(Number);
  return { "native s": round(user + system), "native MB": round(kilobytes / 1024) };
}

function wasm(planner, { source, target }) {
  const start = process.cpuUsage();
  makePlan(source, target, false, { planner }, () => {});
  const { user, system } = process.cpuUsage(start);
  return { "WebAssembly s": round((user + system) / 1e6) };
}

const rows = Object.entries(CASES).flatMap(([planner, problems]) =>
  problems.map((problem) => {
    const source = problem[1] === "A" ? undefined : fromArchive("problemsF.zip", `${problem}_src.mdl`);
    const models = { source, target: fromArchive("problemsF.zip", `${problem}_tgt.mdl`) };
    return { planner, problem, R: models.target[0], ...native(planner, models), ...wasm(planner, models) };
  }),
);
rmSync(folder, { recursive: true });
console.table(rows);
process.exitCode = spawnSync("cargo", ["bench", "--quiet", "--bench", "steps"], { stdio: "inherit" }).status;
