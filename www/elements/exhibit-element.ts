import { dropOverrides, overridesOf, sourceOf, type AttributeChanges } from "../attributes/overrides";
import { allAttributeNames, isPresentational } from "../attributes/presentation";
import { EXHIBITS } from "../attributes/registry";
import type { AttributeTable, Step } from "../attributes/table";
import type { AnyExhibit } from "../exhibit/exhibit";
import { linkedChanges } from "../state/linked-changes";
import { POINT, VALUES, type FigureValues, type ProseTarget } from "../state/values";
import { changedNames, isWholeView, overrideWithView, VIEW, VIEW_KEYS, type View } from "../state/view";
import { setAttributes } from "../support/dom";
import { withContext, messageOf } from "../support/errors";
import { checkForTypo } from "../support/typos";
import type { Attributes } from "../types";
import { Lifecycle, type ElementDefinition } from "./lifecycle";
import { isOwnAddress, listenForLinks, removeLink, validateLink, watchForUnknownFigures } from "./links";

// Server-side rendering may import these classes, and has no `HTMLElement`.
const Base = typeof HTMLElement === "undefined" ? (Object as unknown as typeof HTMLElement) : HTMLElement;

/** The members that every element has. docs/embedding.md describes them. */
export abstract class ExhibitElement<Exhibit extends AnyExhibit, Properties> extends Base implements ProseTarget {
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

  /**
   * Makes each of these values a property. A framework sets a property in place of an attribute of the same name, so
   * setting one sets that attribute.
   */
  protected static defineValues(...names: string[]): void {
    for (const name of names) {
      Object.defineProperty(this.prototype, name, {
        get(this: ProseTarget) {
          return this[VALUES]?.[name]?.value ?? null;
        },
        set(this: ProseTarget, value: Attributes[string]) {
          setAttributes(this, { [name]: value?.toString() });
        },
      });
    }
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

  get [VIEW](): View | undefined {
    return this.exhibit?.view() ?? this.#lifecycle.snapshot?.view;
  }

  set [VIEW](view: View | undefined) {
    const shown = this[VIEW];
    // Going back in a page's history names again the figures that have not changed.
    if (view && shown && changedNames(view, shown).length === 0) return;
    if (view) {
      overrideWithView(this, this.#table, view);
    } else {
      dropOverrides(this, this.#stateNames);
      sourceOf(this).kind = "page";
      removeLink(this);
    }
    for (const name of this.#stateNames) this.#lifecycle.noteChange(name);
  }

  get [VALUES](): FigureValues | undefined {
    return this.exhibit?.values() ?? this.#lifecycle.snapshot?.values;
  }

  [POINT](parts: string | undefined): void {
    this.exhibit?.point(parts);
  }

  get steps(): number {
    return this.exhibit?.timeline?.length ?? this.#lifecycle.snapshot?.steps ?? 0;
  }

  get step(): number {
    return this.exhibit?.timeline?.step ?? this.#lifecycle.snapshot?.step ?? 0;
  }

  set step(step: Step) {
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

  seek(step: Step): Promise<void> {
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
    watchForUnknownFigures(this, (message) => this.#report(message), signal);
    if (this.#seenUrl !== location.href) this.#followLink();
  }

  disconnectedCallback(): void {
    this.#listening?.abort();
  }

  attributeChangedCallback(name: string): void {
    // A change to the markup cancels the overrides: all those of the state, or that of one presentation attribute.
    if (isPresentational(name)) {
      overridesOf(this).delete(name);
    } else {
      dropOverrides(this, this.#stateNames);
      sourceOf(this).kind = this.#lifecycle.hasStarted ? "script" : "page";
    }
    this.#lifecycle.noteChange(name);
  }

  protected get exhibit(): Exhibit | undefined {
    return this.#lifecycle.exhibit;
  }

  protected get properties(): Properties {
    return this.#lifecycle.properties;
  }

  protected whenLoaded(act?: (exhibit: Exhibit) => unknown): Promise<void> {
    return this.#lifecycle.whenLoaded(act);
  }

  #override(changes: AttributeChanges): void {
    const names = [...changes.keys()].filter((name) => !isPresentational(name));
    const opensOther = names.some((name) => this.#table[name]?.reopens ?? this.#table[name]?.startsWork);
    // What a view brought belongs to the work that was on show, and must not be mixed into something else.
    if (opensOther && sourceOf(this).hasView) dropOverrides(this, this.#stateNames);
    const source = sourceOf(this);
    if (names.length > 0) source.kind = "script";
    source.linked = source.linked.filter((name) => !changes.has(name));
    for (const [name, value] of changes) {
      overridesOf(this).set(name, value);
      this.#lifecycle.noteChange(name);
    }
  }

  #report(message: string): void {
    void this.whenLoaded().then(() => this.exhibit?.report(message));
  }

  #followLink(): void {
    const link = linkedChanges(this);
    this.#seenUrl = location.href;
    if (!link) return;
    try {
      const changes = withContext("The link", () => validateLink(this, link.changes, this.#stateNames));
      if (isWholeView(changes)) {
        this[VIEW] = Object.fromEntries([...changes].filter((entry): entry is [string, string] => entry[1] !== null));
      } else {
        this.#override(new Map([...changes].filter(([name]) => !VIEW_KEYS.includes(name))));
      }
      const isNew = (name: string): boolean => changes.get(name) !== this.getAttribute(name);
      if (!isOwnAddress(this)) sourceOf(this).linked = [...sourceOf(this).linked, ...[...changes.keys()].filter(isNew)];
      for (const name of link.changes.keys())
        if (!changes.has(name)) withContext("The link", () => checkForTypo(name, this.#stateNames));
    } catch (error) {
      this.#report(messageOf(error));
    }
    if (link.isLast) void this.ready;
    if (link.isLast) this.scrollIntoView({ block: "nearest" });
  }
}
