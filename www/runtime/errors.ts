export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `act`, putting `place` (a file's or an attribute's name) in front of anything that it throws. */
export function blaming<Result>(place: string, act: () => Result): Result {
  try {
    return act();
  } catch (cause) {
    throw new Error(`${place}: ${describe(cause)}`, { cause });
  }
}

/** The event does not bubble, or it would reach the page's `window.onerror`. */
export function announceError(host: HTMLElement, message: string): void {
  host.dispatchEvent(new CustomEvent("error", { detail: { message } }));
}
