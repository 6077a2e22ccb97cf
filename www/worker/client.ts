import { loadCore } from "../runtime/core";
import type { Jobs, Reply, Request } from "./jobs";

// A worker cannot start from a script on another origin, but it can from a blob.
let workerUrl: string | undefined;

/** A worker that has finished is kept this long, since the tile player asks again at once. */
const IDLE_MS = 2000;
let idle: { worker: Worker; timer: number } | undefined;

function takeWorker(): Worker {
  workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = idle?.worker ?? new Worker(workerUrl, { type: "module" });
  clearTimeout(idle?.timer);
  idle = undefined;
  return worker;
}

function rest(worker: Worker): void {
  if (idle) takeWorker().terminate();
  idle = { worker, timer: setTimeout(() => takeWorker().terminate(), IDLE_MS) };
}

/** Runs a job off the main thread. Aborting `signal` ends the worker. */
export async function runJob<Job extends keyof Jobs>(
  signal: AbortSignal,
  job: Job,
  ...args: Parameters<Jobs[Job]>
): Promise<ReturnType<Jobs[Job]>> {
  const module = await loadCore();
  signal.throwIfAborted();
  const worker = takeWorker();
  const finished = new AbortController();
  try {
    const result = await new Promise<ReturnType<Jobs[Job]>>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason as Error), { signal: finished.signal });
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.result as ReturnType<Jobs[Job]>);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error("the worker could not run; a Content-Security-Policy must allow worker-src blob:"));
      };
      worker.postMessage({ module, job, args } satisfies Request);
    });
    rest(worker);
    return result;
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    finished.abort();
  }
}
