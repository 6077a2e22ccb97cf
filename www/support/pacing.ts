/** How long `inSlices` works before it yields. */
const SLICE_MS = 12;

/** Lets the page draw and take input between two pieces of work. */
export async function yieldToBrowser(signal?: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  signal?.throwIfAborted();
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
