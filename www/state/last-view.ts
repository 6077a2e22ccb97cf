import { markupOf } from "../attributes/overrides";
import type { AttributeTable } from "../attributes/table";
import { Collection } from "./collection";
import { digest } from "./digest";
import type { View } from "./view";
import { WorkStore } from "./work-store";

/** The view in which the reader left their work, which a plain page opens with. Each markup has its own. */
export class LastView {
  readonly #host: HTMLElement;
  readonly #table: AttributeTable;
  /** An empty view means that the reader has gone back to the author's. */
  readonly #views: Collection<{ view: View }>;
  #known: string | undefined;

  constructor(host: HTMLElement, table: AttributeTable) {
    this.#host = host;
    this.#table = table;
    this.#views = new Collection(WorkStore.of(host), "settings", { view: "object" }, 20);
  }

  /** `fallback` is used if none has ever been stored. */
  read(fallback: () => View | undefined): View | undefined {
    const view = this.#views.get(this.#id())?.view ?? fallback();
    return view?.view && Object.values(view).every((text) => typeof text === "string") ? view : undefined;
  }

  /** Stores `view` only if it differs from the last one given, so that an idle tab does not undo another's choice. */
  update(view: View | undefined): void {
    const before = this.#known;
    this.note(view);
    if (this.#known !== before) this.#views.put(this.#id(), { view: this.#lasting(view ?? {}) });
  }

  /** Like `update`, but stores nothing. */
  note(view: View | undefined): void {
    this.#known = view && JSON.stringify(this.#lasting(view));
  }

  clear(): void {
    this.#known = undefined;
    this.#views.put(this.#id(), { view: {} });
  }

  #lasting(view: View): View {
    return Object.fromEntries(Object.entries(view).filter(([name]) => this.#table[name]?.history !== "continuous"));
  }

  #id(): string {
    const markup = this.#lasting(markupOf(this.#host, Object.keys(this.#table)));
    return digest(JSON.stringify(Object.entries(markup).sort()));
  }
}
