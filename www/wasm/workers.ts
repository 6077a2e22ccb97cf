// The page's side of the workers.
import { messageOf, TransientError } from "../support/errors";
import { once } from "../support/once";
import { explainCspViolation } from "../support/csp";
import type { Reply, Request } from "./protocol";

/** A worker that has finished is kept this long, since the tile player asks again at once. */
const IDLE_MS = 2000;
/** Each may need hundreds of megabytes. */
const MAX_WORKERS = 4;

type Job = (...args: never[]) => unknown;
type NameIn<Jobs> = { [Name in keyof Jobs]: Jobs[Name] extends Job ? Name : never }[keyof Jobs] & string;

/**
 * Runs a job off the main thread, in a worker of its own. Aborting `signal` ends that worker.
 * An argument that is a function stays in the page, and is called whenever the job calls it.
 */
export type RunJob<Jobs> = <Name extends NameIn<Jobs>>(
  signal: AbortSignal,
  job: Name,
  ...args: Parameters<Extract<Jobs[Name], Job>>
) => Promise<Awaited<ReturnType<Extract<Jobs[Name], Job>>>>;

/** How many jobs are worth running side by side. */
export function workerCount(): number {
  return Math.max(1, Math.min(MAX_WORKERS, navigator.hardwareConcurrency));
}

export function jobRunner<Jobs>(
  source: () => Promise<{ default: string }>,
  compile: () => Promise<WebAssembly.Module>,
): RunJob<Jobs> {
  // A worker cannot start from a script on another origin, but it can from a blob.
  const script = once(async () =>
    URL.createObjectURL(new Blob([(await source()).default], { type: "text/javascript" })),
  );
  const idle = new Map<Worker, number>();
  const takeIdle = (worker: Worker): Worker => {
    clearTimeout(idle.get(worker));
    idle.delete(worker);
    return worker;
  };

  const run = async (signal: AbortSignal, job: string, ...args: unknown[]): Promise<unknown> => {
    const [url, module] = await Promise.all([script(), compile()]);
    signal.throwIfAborted();
    const [idleWorker] = idle.keys();
    const worker = idleWorker ? takeIdle(idleWorker) : new Worker(trusted(url));
    try {
      const result = await sendRequest(worker, { module, job, args }, signal);
      idle.set(
        worker,
        setTimeout(() => takeIdle(worker).terminate(), IDLE_MS),
      );
      return result;
    } catch (error) {
      // After a panic or a full memory, the next job needs a fresh worker.
      worker.terminate();
      throw error;
    }
  };
  return run as RunJob<Jobs>;
}

interface Policy {
  createScriptURL: (url: string) => string;
}

let policy: Policy | undefined;

/** For a page that requires Trusted Types. Only the blobs made above come through here. */
function trusted(url: string): string {
  const { trustedTypes } = globalThis as { trustedTypes?: { createPolicy: (name: string, rules: Policy) => Policy } };
  try {
    policy ??= trustedTypes?.createPolicy("cubelab", { createScriptURL: (url) => url });
  } catch {
    // The page's `trusted-types` list lacks this name. A plain URL still works unless it also requires Trusted Types.
  }
  return policy?.createScriptURL(url) ?? url;
}

function sendRequest(worker: Worker, request: Omit<Request, "callbacks">, signal: AbortSignal): Promise<unknown> {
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
