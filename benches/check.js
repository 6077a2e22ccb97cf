// Times the checking of traces, natively and in WebAssembly, beside the two peers where they are given.
import { spawnSync } from "node:child_process";
import { defaultTrace, largestTeamTraces, repeated } from "./cases.js";
import { cost, scratch } from "./command.js";
import { median, round } from "./figures.js";
import { verdictOf, planTrace } from "../tests/browser/support/checker.js";

const { WINNER_SIMULATOR, CONTEST_RUNNER } = process.env;
const RUNS = 7;
const PEER_TIMEOUT_MS = 120_000;

function time(act) {
  const start = performance.now();
  act();
  return performance.now() - start;
}

const typical = (act) => median(Array.from({ length: RUNS }, () => time(act)));

function run(command, args) {
  const result = spawnSync(command, args, { encoding: "utf8", timeout: PEER_TIMEOUT_MS });
  if (result.status !== 0 && !result.signal) throw new Error(`${command} failed: ${result.error ?? result.stderr}`);
  return result;
}

/** Writes the case's files and gives the arguments that name them. */
function save({ source, target, trace }, [sourceFlag, targetFlag] = ["--source", "--target"]) {
  return [
    ...(source ? [sourceFlag, scratch("s.mdl", source)] : []),
    ...(target ? [targetFlag, scratch("t.mdl", target)] : []),
    scratch("t.nbt", trace),
  ];
}

function measure(item) {
  const args = save(item);
  const native = typical(() => run("target/release/cubelab", ["bots", "check", ...args]));
  const wasm = typical(() => {
    const { fault } = verdictOf(item);
    if (fault) throw new Error(fault.message);
  });
  return { native, wasm };
}

function besidePeers(item) {
  const { native, wasm } = measure(item);
  const winnerArgs = save(item, ["-s", "-t"]);
  const winner = WINNER_SIMULATOR && typical(() => run(WINNER_SIMULATOR, winnerArgs));
  const executed = CONTEST_RUNNER && run("node", [CONTEST_RUNNER, ...save(item)]);
  const organisers = executed && (executed.signal ? PEER_TIMEOUT_MS : JSON.parse(executed.stdout).ms);
  return {
    trace: item.name,
    "native ms": round(native),
    "winner ms": round(winner),
    "winner / native": round(winner && winner / native),
    "wasm ms": round(wasm),
    "organisers ms": executed?.signal ? "stopped" : round(organisers),
    "organisers / wasm": round(organisers && organisers / wasm),
  };
}

/** The sweep that takes a model apart, less its two Flips: single Voids in Low, each needing a groundedness check. */
function voidsInLow(resolution) {
  const source = new Uint8Array(1 + Math.ceil(resolution ** 3 / 8));
  source[0] = resolution;
  for (let index = 0; index < resolution ** 3; index++) {
    const [x, y, z] = [
      Math.floor(index / resolution ** 2),
      Math.floor(index / resolution) % resolution,
      index % resolution,
    ];
    if (x > 0 && z > 0 && Math.max(x, y, z) < resolution - 1) source[1 + (index >> 3)] |= 1 << (index & 7);
  }
  const trace = planTrace({ source }, "sweep");
  return {
    name: `solid R=${resolution} voided in Low`,
    source,
    trace: Buffer.concat([trace.subarray(1, -2), trace.subarray(-1)]),
  };
}

function growth(item) {
  const { native, wasm } = measure(item);
  const { megabytes } = cost(["bots", "check", ...save(item)]);
  return {
    trace: item.name,
    "trace MB": round(item.trace.length / 2 ** 20),
    "native ms": round(native),
    "native MB": round(megabytes),
    "wasm ms": round(wasm),
  };
}

console.table([defaultTrace("LA100"), defaultTrace("LA186"), ...largestTeamTraces()].map(besidePeers));
console.table(
  [repeated(defaultTrace("LA186"), 1), repeated(defaultTrace("LA186"), 10), voidsInLow(102), voidsInLow(217)].map(
    growth,
  ),
);
