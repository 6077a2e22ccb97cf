import { NanobotsScene } from "#core";
import { runJob } from "../worker/client";
import type { Inputs } from "./files";

/** Scouting gives the page a turn after this long. */
const SLICE_MS = 8;

/** A trace that has been checked and is ready to seek through. */
export interface Run {
  inputs: Inputs;
  scene: NanobotsScene;
  steps: number;
  /** Why the trace stops short, or why there is none. */
  fault?: string;
}

export async function prepareRun(inputs: Inputs, planner: string, signal: AbortSignal): Promise<Run> {
  const models = [inputs.source?.bytes, inputs.target?.bytes] as const;
  const trace = inputs.trace?.bytes ?? (await runJob(signal, "planTrace", ...models, planner));
  const scene = new NanobotsScene(...models, trace);
  try {
    const [{ steps, fault }] = await Promise.all([
      runJob(signal, "checkTrace", ...models, trace),
      scout(scene, signal),
    ]);
    return { inputs, scene, steps, fault: fault && `${inputs.trace?.name ?? "The plan"}: ${fault}` };
  } catch (error) {
    scene.free();
    throw error;
  }
}

async function scout(scene: NanobotsScene, signal: AbortSignal): Promise<void> {
  for (let sliceEnd = performance.now() + SLICE_MS; scene.scoutAhead();) {
    if (performance.now() < sliceEnd) continue;
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MS;
  }
}
