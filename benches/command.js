// Runs the built command, and measures it with GNU time.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folder = mkdtempSync(join(tmpdir(), "cubelab-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** The path of a file that goes when the benchmark ends. */
export function scratch(name, content) {
  if (content !== undefined) writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/**
 * `seconds` is processor time, which other programs disturb less than they do the clock.
 * The system ends a run that passes `cap`, which then has a status above 2.
 */
export function measure(
  args,
  { cap, input = "/dev/null", output = "/dev/null", program = "target/release/cubelab" } = {},
) {
  const limits = cap ? `ulimit -v ${cap.megabytes * 1024} -t ${cap.seconds};` : "";
  const script = `${limits} exec "\${@:2}" <"$0" >"$1"`;
  const timing = ["-q", "-f", "%U %S %M", "-o", scratch("timing")];
  const run = spawnSync("/usr/bin/time", [...timing, "bash", "-c", script, input, output, program, ...args], {
    encoding: "utf8",
  });
  if (run.error) throw new Error(`The benchmarks need GNU time at /usr/bin/time: ${run.error.message}`);
  const [user, system, kilobytes] = readFileSync(scratch("timing"), "utf8").split(" ").map(Number);
  const message = run.stderr.replaceAll(`${folder}/`, "").trim();
  return { status: run.status, message, seconds: user + system, megabytes: kilobytes / 1024 };
}

/** The same, for a call that must succeed. */
export function cost(args, options) {
  const run = measure(args, options);
  if (run.status !== 0) throw new Error(`cubelab ${args.join(" ")} failed: ${run.message}`);
  return run;
}

/** Processor time, for a call into WebAssembly. */
export function secondsFor(act) {
  const start = process.cpuUsage();
  act();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}
