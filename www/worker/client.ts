import { loadCore } from "../runtime/core";
import type { Jobs, Reply, Request } from "./jobs";

// A worker cannot start from a script on another origin, but it can from a blob.
let workerUrl: string | undefined;

/** Runs a job off the main thread. Aborting `signal` ends the worker. */
export async function runJob<Job extends keyof Jobs>(
  signal: AbortSignal,
  job: Job,
  ...args: Parameters<Jobs[Job]>
): Promise<ReturnType<Jobs[Job]>> {
  const module = await loadCore();
  signal.throwIfAborted();
  workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(workerUrl, { type: "module" });
  const finished = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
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
  } finally {
    finished.abort();
    worker.terminate();
  }
}
