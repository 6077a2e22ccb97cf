import { overridesOf, type AttributeChanges } from "../attributes/overrides";
import { allAttributeNames, isPresentational } from "../attributes/presentation";
import { EXHIBITS } from "../attributes/registry";
import type { AttributeTable } from "../attributes/table";
import type { AnyExhibit } from "../exhibit/exhibit";
import { withContext, messageOf } from "../support/errors";
import { checkForTypo } from "../support/typos";
import type { Attributes, CubelabElement } from "../types";
import { Lifecycle, type ElementDefinition } from "./lifecycle";
import { linkedChanges, listenForLinks, validateLink } from "./links";

// Server-side rendering may import these classes, and has no `HTMLElement`.
const Base = typeof HTMLElement === "undefined" ? (Object as unknown as typeof HTMLElement) : HTMLElement;

/** The members that every element has. docs/embedding.md describes them. */
export abstract class ExhibitElement<Exhibit extends AnyExhibit, Properties> extends Base implements CubelabElement {
  readonly #table: AttributeTable;
  readonly #stateNames: readonly string[];
  readonly #lifecycle: Lifecycle<Exhibit, Properties>;
  #listening: AbortController | undefined;
  #seenUrl: string | undefined;

  constructor(definition: ElementDefinition<Exhibit, Properties>) {
    super();
    this.#table = EXHIBITS[definition.name].attributes;
    this.#stateNames = Object.keys(this.#table);
    this.#lifecycle = new Lifecycle(this, definition);
  }

  get ready(): Promise<void> {
    return this.#lifecycle.whenLoaded();
  }

  get state(): Record<string, string> {
    return this.exhibit?.publicState() ?? this.#lifecycle.snapshot?.attributes ?? {};
  }

  set state(state: Attributes) {
    void this.show({ ...Object.fromEntries(this.#stateNames.map((name) => [name, null])), ...state });
  }

  get steps(): number {
    return this.exhibit?.timeline?.length ?? this.#lifecycle.snapshot?.steps ?? 0;
  }

  get step(): number {
    return this.exhibit?.timeline?.step ?? this.#lifecycle.snapshot?.step ?? 0;
  }

  set step(step: number) {
    void this.seek(step);
  }

  show(attributes: Attributes): Promise<void> {
    const asText = (value: Attributes[string]): string | null =>
      value === true ? "" : value === false || value === null || value === undefined ? null : String(value);
    const names = allAttributeNames(this.#table);
    const unknown = Object.keys(attributes).find((name) => !names.includes(name));
    if (!unknown) this.#override(new Map(Object.entries(attributes).map(([name, value]) => [name, asText(value)])));
    return this.whenLoaded(() => {
      if (unknown) throw new Error(`there is no attribute called "${unknown}"; use ${names.join(", ")}`);
    });
  }

  seek(step: number): Promise<void> {
    return this.whenLoaded((exhibit) => exhibit.timeline?.seek(step));
  }

  play(): void {
    void this.whenLoaded((exhibit) => exhibit.timeline?.play());
  }

  pause(): void {
    void this.whenLoaded((exhibit) => exhibit.timeline?.pause());
  }

  connectedCallback(): void {
    const { signal } = (this.#listening = new AbortController());
    this.#lifecycle.connect(signal);
    listenForLinks(() => this.#followLink(), signal);
    if (this.#seenUrl !== location.href) this.#followLink();
  }

  disconnectedCallback(): void {
    this.#listening?.abort();
  }

  attributeChangedCallback(name: string): void {
    // A change to the markup cancels the overrides: all those of the state, or that of one presentation attribute.
    const overrides = overridesOf(this);
    for (const overridden of isPresentational(name) ? [name] : this.#stateNames) overrides.delete(overridden);
    this.#lifecycle.noteChange(name);
  }

  protected get exhibit(): Exhibit | undefined {
    return this.#lifecycle.exhibit;
  }

  protected get properties(): Properties {
    return this.#lifecycle.properties;
  }

  protected whenLoaded(act: (exhibit: Exhibit) => unknown): Promise<void> {
    return this.#lifecycle.whenLoaded(act);
  }

  #override(changes: AttributeChanges): void {
    for (const [name, value] of changes) {
      overridesOf(this).set(name, value);
      this.#lifecycle.noteChange(name);
    }
  }

  #followLink(): void {
    const link = linkedChanges(this);
    this.#seenUrl = location.href;
    if (!link) return;
    try {
      const changes = withContext("The link", () => validateLink(this, link.changes, this.#stateNames));
      const { state } = this;
      // After Back, the URL also names figures that have not changed. Those are left alone.
      const hasChanged =
        !link.changes.has("v") || [...changes].some(([name, value]) => value !== (state[name] ?? null));
      if (hasChanged || !this.exhibit) this.#override(changes);
      for (const name of link.changes.keys()) withContext("The link", () => checkForTypo(name, this.#stateNames));
    } catch (error) {
      void this.whenLoaded(() => Promise.reject(new Error(messageOf(error))));
    }
    if (link.isLast) void this.ready;
    if (link.isLast) this.scrollIntoView({ block: "nearest" });
  }
}
