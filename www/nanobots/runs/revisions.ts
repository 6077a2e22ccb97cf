// New versions of the open run's files. It is imported with the first.
import type { LoadContext } from "../files/open";
import { Run, type Inputs } from "./run";

export function isSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

export function hasSameModels(a: Inputs, b: Inputs): boolean {
  return a.source === b.source && a.target === b.target;
}

/** Resolves once the new run has been checked, so that it can take the place of `shown` between two frames. */
export async function openRevision(shown: Run, inputs: Inputs, context: LoadContext): Promise<Run> {
  const { signal } = context;
  const plans = hasSameModels(shown.inputs, inputs) ? shown.lanes.map((lane) => lane.plan) : [];
  const run = await Run.open(inputs, shown.settings, context, plans);
  signal.addEventListener("abort", () => run.stop());
  try {
    await run.completed;
    signal.throwIfAborted();
    return run;
  } catch (error) {
    run.close();
    throw error;
  }
}
