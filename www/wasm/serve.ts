// The worker's side. scripts/lib/plugins.js bundles it with each exhibit's jobs.ts.
import { messageOf, crashMessage, isCrash } from "../support/errors";
import type { Bindings } from "./page-module";
import type { Reply, Request } from "./protocol";

type Jobs = Omit<Bindings, "Renderer"> & Record<string, unknown>;

export function serve(jobs: Jobs): void {
  const answer = async ({ module, job, args, callbacks }: Request): Promise<void> => {
    try {
      if (module) await jobs.init({ module_or_path: module });
      for (const callback of callbacks)
        args[callback] = (...args: unknown[]) => postMessage({ callback, args } satisfies Reply);
      const result = await (jobs[job] as (...args: unknown[]) => unknown)(...args);
      postMessage({ result } satisfies Reply, { transfer: result instanceof Uint8Array ? [result.buffer] : [] });
    } catch (error) {
      const hasCrashed = isCrash(error);
      postMessage({
        error: hasCrashed ? crashMessage(error, tryTakePanic(jobs)) : messageOf(error),
        hasCrashed,
      } satisfies Reply);
    }
  };
  addEventListener("message", (event: MessageEvent<Request>) => void answer(event.data));
}

function tryTakePanic(jobs: Jobs): string | undefined {
  try {
    return jobs.takePanic();
  } catch {
    // The module never started, or its stack is exhausted.
    return undefined;
  }
}
