/** Starts `work`, and shows the reader whatever it throws. */
export type RunTask = (work: () => unknown) => Promise<void>;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `act`, and puts `context`, such as a file's name, in front of the message of any error. */
export function withContext<Result>(context: string, act: () => Result): Result {
  try {
    return act();
  } catch (cause) {
    throw new Error(`${context}: ${messageOf(cause)}`, { cause });
  }
}

/** The event does not bubble, or it would reach the page's `window.onerror`. */
export function dispatchError(host: HTMLElement, message: string): void {
  host.dispatchEvent(new CustomEvent("error", { detail: { message } }));
}

/** Whether WebAssembly stopped in mid-call, as it does on a panic or when its memory or stack runs out. */
export function isCrash(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const isExhausted =
    /^(Range|Internal)Error$/.test(error.name) && /call stack|recursion|memory|alloc/i.test(error.message);
  return error instanceof WebAssembly.RuntimeError || isExhausted || isCrash(error.cause);
}

/** A trap without a panic is a failed allocation. */
export function crashMessage(error: unknown, panic: string | undefined): string {
  return panic
    ? `Cubelab met a bug of its own (${panic.replace("\n", " ")})`
    : `Cubelab ran out of memory (${messageOf(error)})`;
}

/** A failure of the network or the machine rather than of the input, so that it is worth trying again. */
export class TransientError extends Error {}

export function isRetryable(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const isFailedImport = error instanceof TypeError && /import/i.test(error.message);
  return error instanceof TransientError || isFailedImport || isRetryable(error.cause);
}

/** A view points at one of the reader's files, and this browser does not have it. */
export class MissingFileError extends Error {}
