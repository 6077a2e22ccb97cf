// The page's side of the workers.
import { messageOf, TransientError } from "../support/errors";
import { once } from "../support/once";
import { explainCspViolation } from "../support/csp";
import type { Reply, Request } from "./protocol";
import { webWorkerStarter } from "./web-worker";

/** A worker that has finished is kept this long, since the tile player asks again at once. */
const IDLE_MS = 2000;
/** Each may need hundreds of megabytes. */
export const MAX_WORKERS = 4;

export type Job = (...args: never[]) => unknown;
export type NameIn<Jobs> = { [Name in keyof Jobs]: Jobs[Name] extends Job ? Name : never }[keyof Jobs] & string;

/**
 * Runs a job off the main thread, in a worker of its own. Aborting `signal` ends that worker.
 * An argument that is a function stays in the page, and is called whenever the job calls it.
 */
export type RunJob<Jobs> = <Name extends NameIn<Jobs>>(
  signal: AbortSignal,
  job: Name,
  ...args: Parameters<Extract<Jobs[Name], Job>>
) => Promise<Awaited<ReturnType<Extract<Jobs[Name], Job>>>>;

/** The part of a browser's worker that a job needs. */
export type JobWorker = Pick<Worker, "addEventListener" | "postMessage" | "terminate">;

/** How many jobs are worth running side by side. */
export function workerCount(): number {
  return Math.max(1, Math.min(MAX_WORKERS, navigator.hardwareConcurrency));
}

/** The bytes that a page's planners may take together. A phone closes a page that takes much more. */
export function memoryBudget(): number {
  const { deviceMemory: gigabytes = 8 } = navigator as { deviceMemory?: number };
  return Math.min(gigabytes * 250e6, matchMedia("(pointer: coarse)").matches ? 300e6 : Infinity);
}

/** Without `compile`, the jobs have no WebAssembly. `starterFor` takes a script, and returns what starts a worker. */
export function jobRunner<Jobs>(
  source: () => Promise<{ default: string }>,
  compile?: () => Promise<WebAssembly.Module>,
  starterFor: (script: string) => () => JobWorker = webWorkerStarter,
): RunJob<Jobs> {
  const starter = once(async () => starterFor((await source()).default));
  const idle = new Map<JobWorker, ReturnType<typeof setTimeout>>();
  const takeIdle = (worker: JobWorker): JobWorker => {
    clearTimeout(idle.get(worker));
    idle.delete(worker);
    return worker;
  };

  const run = async (signal: AbortSignal, job: string, ...args: unknown[]): Promise<unknown> => {
    const [start, module] = await Promise.all([starter(), compile?.()]);
    signal.throwIfAborted();
    const [idleWorker] = idle.keys();
    const worker = idleWorker ? takeIdle(idleWorker) : start();
    try {
      const result = await sendRequest(worker, { module, job, args }, signal);
      const timer = setTimeout(() => takeIdle(worker).terminate(), IDLE_MS);
      idle.set(worker, timer);
      // In Node, the timer must not keep a finished script running.
      (timer as { unref?: () => void }).unref?.();
      return result;
    } catch (error) {
      // After a panic or a full memory, the next job needs a fresh worker.
      worker.terminate();
      throw error;
    }
  };
  return run as RunJob<Jobs>;
}

export function sendRequest(
  worker: JobWorker,
  request: Omit<Request, "callbacks">,
  signal: AbortSignal,
): Promise<unknown> {
  const finished = new AbortController();
  const listening = { signal: finished.signal };
  return new Promise((resolve, reject) => {
    const onReply = ({ data }: MessageEvent<Reply>): void => {
      try {
        if ("error" in data) throw new (data.hasCrashed ? TransientError : Error)(data.error);
        if ("result" in data) resolve(data.result);
        else if (!signal.aborted) (request.args[data.callback] as (...args: unknown[]) => void)(...data.args);
      } catch (error) {
        reject(new Error(messageOf(error), { cause: error }));
      }
    };
    const fail = (event: Partial<ErrorEvent>): void => {
      event.preventDefault?.();
      void explainCspViolation("blob").then((violation) =>
        reject(new TransientError(`The worker could not run: ${violation ?? event.message ?? "it was stopped"}`)),
      );
    };
    signal.addEventListener("abort", () => reject(signal.reason as Error), listening);
    worker.addEventListener("message", onReply, listening);
    worker.addEventListener("error", fail, listening);
    const callbacks = request.args.flatMap((arg, index) => (typeof arg === "function" ? index : []));
    const args = request.args.map((arg, index) => (callbacks.includes(index) ? undefined : arg));
    worker.postMessage({ ...request, args, callbacks } satisfies Request);
  }).finally(() => finished.abort());
}
