import { once } from "../support/once";
import { webWorkerStarter } from "./web-worker";
import { sendRequest, type Job, type NameIn } from "./workers";

/** Runs jobs one after another in the same worker, so that a job can use what an earlier one has left there. */
export type DedicatedWorker<Jobs> = <Name extends NameIn<Jobs>>(
  job: Name,
  ...args: Parameters<Extract<Jobs[Name], Job>>
) => Promise<Awaited<ReturnType<Extract<Jobs[Name], Job>>>>;

/** Returns what starts a worker, which lasts until `life` is aborted. */
export function dedicatedWorkers<Jobs>(
  source: () => Promise<{ default: string }>,
  compile: () => Promise<WebAssembly.Module>,
): (life: AbortSignal) => Promise<DedicatedWorker<Jobs>> {
  const starter = once(async () => webWorkerStarter((await source()).default));
  return async (life) => {
    const [start, module] = await Promise.all([starter(), compile()]);
    life.throwIfAborted();
    const worker = start();
    life.addEventListener("abort", () => worker.terminate());
    let queue: Promise<unknown> = Promise.resolve();
    const run = (job: string, ...args: unknown[]): Promise<unknown> => {
      const send = (): Promise<unknown> => {
        life.throwIfAborted();
        return sendRequest(worker, { module, job, args }, life);
      };
      return (queue = queue.then(send, send));
    };
    return run as DedicatedWorker<Jobs>;
  };
}
