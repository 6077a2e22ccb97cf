/** How long `inSlices` works before it yields. */
const SLICE_MS = 12;

/** Throws after the delay if `signal` has been aborted meanwhile. */
export async function delay(milliseconds: number, signal?: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

/** Lets the page draw and take input between two pieces of work. */
export function yieldToBrowser(signal?: AbortSignal): Promise<void> {
  return delay(0, signal);
}

/** Calls `step` until it returns false, yielding to the browser now and then. */
export async function inSlices(step: () => boolean | Promise<boolean>, signal?: AbortSignal): Promise<void> {
  for (let sliceEnd = performance.now() + SLICE_MS; await step(); signal?.throwIfAborted()) {
    if (performance.now() < sliceEnd) continue;
    await yieldToBrowser();
    sliceEnd = performance.now() + SLICE_MS;
  }
  signal?.throwIfAborted();
}
