import { exhibitNameOf } from "../attributes/registry";
import { figureName } from "./fragment";
import { pageName, version1PageNames } from "./page";

const stores = new WeakMap<HTMLElement, WorkStore>();

/**
 * One figure's part of `localStorage`, where all of the reader's work is, apart from files. Storage may be blocked,
 * full or changed by another tab, and no method throws. `docs/formats.md` lists the entries.
 */
export class WorkStore {
  /** `undefined` for a figure that nobody can use, such as Share's preview, which neither reads nor writes. */
  readonly #prefix: string | undefined;
  /** What version 1 stored is read in place of a missing entry, and never changed. */
  readonly #version1Prefixes: string[];
  /** Texts that are not in storage, each with what storage had at the time. They last as long as the element. */
  readonly #held = new Map<string, { text: string; over: string | undefined }>();

  /** An element keeps its store when it is moved or restarted. */
  static of(host: HTMLElement): WorkStore {
    const store = stores.get(host) ?? new WorkStore(host);
    stores.set(host, store);
    return store;
  }

  private constructor(host: HTMLElement) {
    const name = figureName(host);
    const parts = [pageName(), exhibitNameOf(host), name].map((part) => part.replaceAll("|", "%7C"));
    this.#prefix = host.inert ? undefined : `cubelab|2|${parts.join("|")}|`;
    this.#version1Prefixes = host.inert ? [] : version1PageNames().map((page) => `${host.localName}|${page}|${name}|`);
  }

  read(path: string): string | undefined {
    const [stored, held] = [this.#stored(path), this.#held.get(path)];
    return held && held.over === stored ? held.text : stored;
  }

  /** Returns false if storage refuses it. Its old entry then stays, and `text` is held. */
  write(path: string, text: string): boolean {
    try {
      if (this.#prefix === undefined) this.hold(path, text);
      else localStorage.setItem(this.#prefix + path, text);
      if (this.#prefix !== undefined) this.#held.delete(path);
      return true;
    } catch {
      this.hold(path, text);
      return false;
    }
  }

  /** Keeps `text` in memory only, until this tab or another writes the entry. */
  hold(path: string, text: string): void {
    this.#held.set(path, { text, over: this.#stored(path) });
  }

  remove(path: string): void {
    this.#held.delete(path);
    try {
      if (this.#prefix !== undefined) localStorage.removeItem(this.#prefix + path);
    } catch {
      // Storage is blocked, so it has no such entry.
    }
  }

  /** Copies an unreadable entry, which a later release may have written, to where no write replaces it. */
  backUp(path: string, text: string): boolean {
    return this.write(`${path}|unreadable`, text);
  }

  /** The ids of the entries `kind|ID`. */
  ids(kind: string): string[] {
    const keys = storageKeys();
    const under = (prefix: string): string[] =>
      keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    const paths = [...this.#prefixes().flatMap(under), ...this.#held.keys()].map((path) => path.split("|"));
    return [...new Set(paths.flatMap(([first, id, rest]) => (first === kind && id && rest === undefined ? id : [])))];
  }

  /** Every text that version 1 has for `path`. There are two if the page was used with and without `index.html`. */
  version1Texts(path: string): string[] {
    return this.#version1Prefixes.flatMap((prefix) => storedItem(prefix + path) ?? []);
  }

  #prefixes(): string[] {
    return this.#prefix === undefined ? [] : [this.#prefix, ...this.#version1Prefixes];
  }

  #stored(path: string): string | undefined {
    for (const prefix of this.#prefixes()) {
      const text = storedItem(prefix + path);
      if (text !== undefined) return text;
    }
    return undefined;
  }
}

function storedItem(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

function storageKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
