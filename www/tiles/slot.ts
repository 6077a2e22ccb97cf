/** One entry of the browser's storage, which may be blocked, full, damaged, or changed by another tab. */
export class Slot {
  readonly key: string;
  /** Whether the last write failed. */
  isFailing = false;
  #lastSeen: string | null = null;

  constructor(...path: string[]) {
    this.key = ["cubelab-tiles", location.pathname, ...path].join("|");
  }

  /** The entry, if it is not as this tab last saw it. */
  readIfChanged(): string | undefined {
    let stored = this.#lastSeen;
    try {
      stored = localStorage.getItem(this.key);
    } catch {
      // Storage is blocked, so there is nothing new.
    }
    const isChanged = stored !== this.#lastSeen;
    this.#lastSeen = stored;
    return isChanged ? (stored ?? undefined) : undefined;
  }

  /** A failed write leaves the last good one in place, as does having nothing to write. */
  write(text: string | undefined): void {
    this.isFailing = true;
    if (text === undefined) return;
    try {
      localStorage.setItem(this.key, text);
      this.#lastSeen = text;
      this.isFailing = false;
    } catch {
      // Storage is blocked or full.
    }
  }

  /** Copies an entry that cannot be read to where the next write will not replace it: a later release may have made it. */
  setAside(text: string): void {
    try {
      localStorage.setItem(`${this.key}|unreadable`, text);
    } catch {
      this.isFailing = true;
    }
  }
}
