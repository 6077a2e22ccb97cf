// What the library uses of Node. It is reached through `process`, so that a bundler for browsers finds no import.
import type { JobWorker } from "../wasm/workers";

interface Thread {
  on: (type: "message" | "error", listener: (data: object) => void) => void;
  postMessage: (data: unknown) => void;
  terminate: () => Promise<number>;
  ref: () => void;
  unref: () => void;
}

interface Modules {
  "fs/promises": { readFile: (url: URL) => Promise<Uint8Array<ArrayBuffer>> };
  worker_threads: { Worker: new (script: string, options: { eval: true; execArgv: string[] }) => Thread };
}

/** Gives a thread the two functions with which a browser's worker talks to its page. */
const PRELUDE = `const { parentPort } = require("node:worker_threads");
globalThis.postMessage = (data, options) => parentPort.postMessage(data, options?.transfer);
globalThis.addEventListener = (type, listener) => parentPort.on(type, (data) => listener({ data }));`;

export function nodeModule<Name extends keyof Modules>(name: Name): Modules[Name] {
  const { process } = globalThis as { process?: { getBuiltinModule?: (name: Name) => Modules[Name] } };
  if (!process?.getBuiltinModule) throw new Error("cubelab/core needs a browser with workers, or Node 20.16 or later");
  return process.getBuiltinModule(name);
}

/** A thread keeps the process alive only while it has a job. */
export function threadStarter(script: string): () => JobWorker {
  return () => {
    const thread = new (nodeModule("worker_threads").Worker)(PRELUDE + script, { eval: true, execArgv: [] });
    const events = new EventTarget();
    thread.on("message", (data) => {
      if (!("callback" in data)) thread.unref();
      events.dispatchEvent(new MessageEvent("message", { data }));
    });
    thread.on("error", (error) =>
      events.dispatchEvent(Object.assign(new Event("error"), { message: (error as Error).message })),
    );
    return Object.assign(events, {
      postMessage: (data: unknown) => {
        thread.postMessage(data);
        thread.ref();
      },
      terminate: () => void thread.terminate(),
    });
  };
}
