import { tagOf, type ExhibitName } from "../attributes/registry";

/** One entry of `localStorage`, which may be blocked, full, damaged, or changed by another tab. No method throws. */
export class StorageEntry {
  readonly key: string;
  /** Whether the last write failed. */
  hasFailed = false;
  #lastSeen: string | undefined;

  /** The key also includes the page's path. */
  constructor(exhibit: ExhibitName, ...path: string[]) {
    this.key = [tagOf(exhibit), location.pathname, ...path].join("|");
  }

  read(): string | undefined {
    try {
      this.#lastSeen = localStorage.getItem(this.key) ?? undefined;
    } catch {
      // Storage is blocked, so it cannot have changed.
    }
    return this.#lastSeen;
  }

  /** Returns the entry only if it differs from what this object last read or wrote. */
  readIfChanged(): string | undefined {
    const before = this.#lastSeen;
    const stored = this.read();
    return stored === before ? undefined : stored;
  }

  /** Returns false, and leaves the old entry in place, if storage refuses `text` or it is `undefined`. */
  write(text: string | undefined): boolean {
    this.hasFailed = text === undefined || !trySet(this.key, text);
    if (!this.hasFailed) this.#lastSeen = text;
    return !this.hasFailed;
  }

  /**
   * Copies an unreadable entry, which a later release may have written, to a key that the next write will not replace.
   * Returns false if storage refuses it.
   */
  backUp(text: string): boolean {
    const isStored = trySet(`${this.key}|unreadable`, text);
    this.hasFailed ||= !isStored;
    return isStored;
  }
}

function trySet(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
