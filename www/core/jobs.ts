import { Semaphore } from "../support/semaphore";
import { compiler, type Binary } from "../wasm/compile";
import { webWorkerStarter } from "../wasm/web-worker";
import { jobRunner, MAX_WORKERS, type RunJob } from "../wasm/workers";
import { threadStarter } from "./node";
import type { Cancellable } from "./types";

/** A script may make thousands of calls at once, and each would start a worker. */
const workers = new Semaphore(MAX_WORKERS);

export function signalOf({ signal }: Cancellable): AbortSignal {
  return signal ?? new AbortController().signal;
}

export function libraryRunner<Jobs>(source: () => Promise<{ default: string }>, binary: Binary): RunJob<Jobs> {
  const starterFor = typeof Worker === "undefined" ? threadStarter : webWorkerStarter;
  const run = jobRunner<Jobs>(source, compiler(binary), starterFor);
  return (signal, job, ...args) => workers.run(1, signal, () => run(signal, job, ...args));
}
