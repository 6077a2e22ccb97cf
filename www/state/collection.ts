import type { WorkStore } from "./work-store";

const VERSION = 1;

/** The types of an item's fields, which an entry must have to be read. Fields that may be absent are left out. */
type Fields<Item> = { [Name in keyof Item]?: "string" | "object" | "boolean" };

/** The entries of one kind in a figure's store, such as its drawings. Each is JSON with a version and a time. */
export class Collection<Item extends object> {
  readonly #store: WorkStore;
  readonly #kind: string;
  readonly #fields: Fields<Item>;
  readonly #maxItems: number;

  /** Past `maxItems`, the one that was changed longest ago is deleted. */
  constructor(store: WorkStore, kind: string, fields: NoInfer<Fields<Item>>, maxItems = Infinity) {
    this.#store = store;
    this.#kind = kind;
    this.#fields = fields;
    this.#maxItems = maxItems;
  }

  get(id: string): Item | undefined {
    return this.#read(id);
  }

  /** The latest first. */
  list(): [id: string, item: Item][] {
    const entries = this.#store.ids(this.#kind).flatMap((id) => {
      const item = this.#read(id);
      return item ? [{ id, item }] : [];
    });
    return entries.sort((a, b) => b.item.time - a.item.time).map(({ id, item }) => [id, item]);
  }

  /** Returns false if storage refuses it. An entry that this release cannot read is backed up first. */
  put(id: string, item: Item): boolean {
    const [path, text] = [this.#path(id), this.#textOf(item)];
    const before = this.#store.read(path);
    if (before !== undefined && !this.#read(id) && !this.#store.backUp(path, before)) {
      this.#store.hold(path, text);
      return false;
    }
    if (before === undefined) for (const [oldest] of this.list().slice(this.#maxItems - 1)) this.remove(oldest);
    return this.#store.write(path, text);
  }

  /** Like `put`, but only in memory. */
  hold(id: string, item: Item): void {
    this.#store.hold(this.#path(id), this.#textOf(item));
  }

  /** Copies an entry whose content turns out to be unreadable to where `put` does not replace it. */
  backUp(id: string): void {
    this.#store.backUp(this.#path(id), this.#store.read(this.#path(id)) ?? "");
  }

  remove(id: string): void {
    this.#store.remove(this.#path(id));
  }

  #path(id: string): string {
    return `${this.#kind}|${id}`;
  }

  #textOf(item: Item): string {
    return JSON.stringify({ ...item, version: VERSION, time: Date.now() });
  }

  #read(id: string): (Item & { time: number }) | undefined {
    const entry = parseObject(this.#store.read(this.#path(id)));
    const fields = Object.entries({ ...this.#fields, time: "number" });
    const isValid = fields.every(([name, type]) => typeof entry?.[name] === type && entry?.[name] !== null);
    return entry?.version === VERSION && isValid ? (entry as Item & { time: number }) : undefined;
  }
}

export function parseObject(json: string | undefined): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json ?? "null");
    return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
