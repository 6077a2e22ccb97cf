import init from "#core";
import { describe } from "../runtime/errors";
import { jobs, type Reply, type Request } from "./jobs";

async function answer({ module, job, args }: Request): Promise<void> {
  try {
    await init({ module_or_path: module });
    const result = (jobs[job] as (...args: unknown[]) => unknown)(...args);
    postMessage({ result } satisfies Reply, { transfer: result instanceof Uint8Array ? [result.buffer] : [] });
  } catch (error) {
    postMessage({ error: describe(error) } satisfies Reply);
  }
}

addEventListener("message", (event: MessageEvent<Request>) => void answer(event.data));
