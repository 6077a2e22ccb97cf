import type { Exhibit } from "../exhibit/exhibit";
import { overridesOf, PRESENTATION } from "../state/attributes";
import type { Changes } from "../state/fragment";
import { blaming, describe } from "../support/errors";
import { vetName } from "../support/slips";
import type { Attributes, CubelabElement } from "../types";
import { Lifecycle, type Kind } from "./lifecycle";
import { linkedChanges, listenForLinks, vetLink } from "./links";

// A server that renders the page has no elements, but may import these classes.
const Base = typeof HTMLElement === "undefined" ? (Object as unknown as typeof HTMLElement) : HTMLElement;

/** What the three elements have in common, as docs/embedding.md describes it. */
export abstract class ExhibitElement<Shown extends Exhibit, Readings> extends Base implements CubelabElement {
  readonly #attributes: readonly string[];
  readonly #life: Lifecycle<Shown, Readings>;
  #listening: AbortController | undefined;
  #seenAddress: string | undefined;

  constructor(kind: Kind<Shown, Readings>) {
    super();
    this.#attributes = kind.attributes;
    this.#life = new Lifecycle(this, kind);
  }

  get ready(): Promise<void> {
    return this.#life.whenLoaded();
  }

  get state(): Record<string, string> {
    return this.exhibit?.attributes() ?? this.#life.keepsake?.attributes ?? {};
  }

  set state(state: Attributes) {
    void this.show({ ...Object.fromEntries(this.#attributes.map((name) => [name, null])), ...state });
  }

  get steps(): number {
    return this.exhibit?.timeline?.length ?? this.#life.keepsake?.steps ?? 0;
  }

  get step(): number {
    return this.exhibit?.timeline?.step ?? this.#life.keepsake?.step ?? 0;
  }

  set step(step: number) {
    void this.seek(step);
  }

  show(attributes: Attributes): Promise<void> {
    const asText = (value: Attributes[string]): string | null =>
      value === true ? "" : value === false || value === null || value === undefined ? null : String(value);
    const names = [...this.#attributes, ...PRESENTATION];
    const stranger = Object.keys(attributes).find((name) => !names.includes(name));
    if (!stranger) this.#override(new Map(Object.entries(attributes).map(([name, value]) => [name, asText(value)])));
    return this.whenLoaded(() => {
      if (stranger) throw new Error(`there is no attribute called "${stranger}"; use ${names.join(", ")}`);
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
    this.#life.connect(signal);
    listenForLinks(() => this.#followLink(), signal);
    if (this.#seenAddress !== location.href) this.#followLink();
  }

  disconnectedCallback(): void {
    this.#listening?.abort();
  }

  attributeChangedCallback(name: string): void {
    // The author's word replaces that of a link, as it does the reader's.
    const overrides = overridesOf(this);
    for (const overridden of PRESENTATION.includes(name) ? [name] : this.#attributes) overrides.delete(overridden);
    this.#life.noteChange(name);
  }

  protected get exhibit(): Shown | undefined {
    return this.#life.exhibit;
  }

  protected get readings(): Readings {
    return this.#life.readings;
  }

  protected whenLoaded(act: (exhibit: Shown) => unknown): Promise<void> {
    return this.#life.whenLoaded(act);
  }

  #override(changes: Changes): void {
    for (const [name, value] of changes) {
      overridesOf(this).set(name, value);
      this.#life.noteChange(name);
    }
  }

  #followLink(): void {
    const link = linkedChanges(this);
    this.#seenAddress = location.href;
    if (!link) return;
    try {
      const changes = blaming("The link", () => vetLink(this, link.changes, this.#attributes));
      const { state } = this;
      // Going back in a page's history names again the figures that have not changed.
      const isNews = !link.changes.has("v") || [...changes].some(([name, value]) => value !== (state[name] ?? null));
      if (isNews || !this.exhibit) this.#override(changes);
      for (const name of link.changes.keys()) blaming("The link", () => vetName(name, this.#attributes));
    } catch (error) {
      void this.whenLoaded(() => Promise.reject(new Error(describe(error))));
    }
    if (link.isLast) void this.ready;
    if (link.isLast) this.scrollIntoView({ block: "nearest" });
  }
}
