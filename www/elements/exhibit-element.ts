import shell from "../../assets/styles/shell.css";
import { attributeOf, overridesOf, type State } from "../runtime/attributes";
import { announceError, blaming, describe } from "../runtime/errors";
import type { Changes } from "../runtime/fragment";
import { policyFault, watchPolicy } from "../runtime/policy";
import { adoptStyles } from "../runtime/styles";
import type { Attributes, CubelabElement } from "../types";
import type { Exhibit, Keepsake } from "../ui/exhibit";
import { makeCover, type CoverOptions } from "./cover";
import { linkedChanges, listenForLinks, vetLink } from "./links";

/** Those that say how a figure is presented, and not what it shows. */
export const PRESENTATION = ["alt", "controls", "loading", "poster", "theme"];

export interface Kind<Shown, Readings> {
  name: string;
  /** Stands in for `alt`. */
  title: string;
  /** The attributes that say what it shows. */
  attributes: readonly string[];
  load: () => Promise<(host: HTMLElement, card: HTMLElement) => Promise<Shown>>;
  /** The element's properties, which outlast the exhibit. */
  read: (exhibit: Shown | undefined) => Readings;
}

// A server that renders the page has no elements, but may import these classes.
const Base = typeof HTMLElement === "undefined" ? (Object as unknown as typeof HTMLElement) : HTMLElement;

/** Reserves an exhibit's place on the page, loads it as it nears the screen, and frees it when it is removed. */
export abstract class ExhibitElement<Shown extends Exhibit, Readings> extends Base implements CubelabElement {
  readonly #kind: Kind<Shown, Readings>;
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #changed = new Set<string>();
  readonly #approach = new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) void this.#wakeUnasked();
    },
    { rootMargin: "600px" },
  );
  #card: HTMLElement;
  #cover: HTMLElement | undefined;
  #loading: Promise<void> | undefined;
  #exhibit: Shown | undefined;
  /** What is left of an exhibit that has been freed. */
  #remains: { readings: Readings; keepsake: Keepsake } | undefined;
  /** The last state that was restored, whose files the overrides may still name. */
  readonly #restored = new Set<State>();
  #listening: AbortController | undefined;
  #connection: AbortController | undefined;
  #isRemoved = false;
  #isRecovering = false;
  #awaited = 0;
  #seenAddress: string | undefined;

  constructor(kind: Kind<Shown, Readings>) {
    super();
    this.#kind = kind;
    adoptStyles(this.#root, shell);
    this.#card = this.#layCard();
  }

  get ready(): Promise<void> {
    return this.whenLoaded(() => undefined);
  }

  get state(): Record<string, string> {
    return this.exhibit?.attributes() ?? this.#remains?.keepsake.attributes ?? {};
  }

  set state(state: Attributes) {
    void this.show({ ...Object.fromEntries(this.#kind.attributes.map((name) => [name, null])), ...state });
  }

  get steps(): number {
    return this.exhibit?.timeline?.length ?? this.#remains?.keepsake.steps ?? 0;
  }

  get step(): number {
    return this.exhibit?.timeline?.step ?? this.#remains?.keepsake.step ?? 0;
  }

  set step(step: number) {
    void this.seek(step);
  }

  show(attributes: Attributes): Promise<void> {
    const asText = (value: Attributes[string]): string | null =>
      value === true ? "" : value === false || value === null || value === undefined ? null : String(value);
    const names = [...this.#kind.attributes, ...PRESENTATION];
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
    this.#isRemoved = false;
    if (!this.#loading) {
      this.#approach.observe(this);
      this.#awaitTurn();
    }
    this.#connectExhibit();
    listenForLinks(() => this.#followLink(), signal);
    addEventListener("beforeprint", () => void this.#print(), { signal });
    if (this.#seenAddress !== location.href) this.#followLink();
  }

  disconnectedCallback(): void {
    this.#listening?.abort();
    this.#approach.disconnect();
    this.#connection?.abort();
    this.#isRemoved = true;
    this.#releaseSoon();
  }

  attributeChangedCallback(name: string): void {
    // The author's word replaces that of a link, as it does the reader's.
    const overrides = overridesOf(this);
    for (const overridden of PRESENTATION.includes(name) ? [name] : this.#kind.attributes) overrides.delete(overridden);
    this.#note(name);
  }

  /** The exhibit, up to date with the attributes, if it has loaded. */
  protected get exhibit(): Shown | undefined {
    this.#passOn();
    return this.#exhibit;
  }

  protected get readings(): Readings {
    return this.#remains?.readings ?? this.#kind.read(this.exhibit);
  }

  /** Acts at once if the exhibit has loaded, and otherwise as soon as it has. Resolves when the result is drawn. */
  protected async whenLoaded(act: (exhibit: Shown) => unknown): Promise<void> {
    this.#awaited++;
    if (!this.#exhibit) await this.#wake();
    const { exhibit } = this;
    await exhibit?.attempt(() => act(exhibit));
    await exhibit?.settled();
    // It crashed meanwhile, and another is taking its place.
    if (exhibit?.isDisposed) await this.#loading;
    if (exhibit?.isDisposed) await this.#exhibit?.settled();
    this.#awaited--;
    this.#releaseSoon();
  }

  #override(changes: Changes): void {
    for (const [name, value] of changes) {
      overridesOf(this).set(name, value);
      this.#note(name);
    }
  }

  #note(name: string): void {
    this.#changed.add(name);
    // Attributes that are set together take effect together.
    queueMicrotask(() => {
      if (this.#changed.size > 0 && !this.#loading && this.isConnected) this.#awaitTurn();
      this.#passOn();
    });
  }

  #passOn(): void {
    if (this.#changed.size === 0) return;
    this.#card.dataset.theme = attributeOf(this, "theme")?.toLowerCase() ?? "";
    const changed = [...this.#changed];
    this.#changed.clear();
    this.#exhibit?.update(new Set(changed.filter((name) => !PRESENTATION.includes(name))));
  }

  #followLink(): void {
    const link = linkedChanges(this);
    this.#seenAddress = location.href;
    if (!link) return;
    try {
      const changes = blaming("The link", () => vetLink(this, link.changes, this.#kind.attributes));
      const { state } = this;
      // Going back in a page's history names again the figures that have not changed.
      const isNews = !link.changes.has("v") || [...changes].some(([name, value]) => value !== (state[name] ?? null));
      if (isNews || !this.#exhibit) this.#override(changes);
    } catch (error) {
      void this.whenLoaded(() => Promise.reject(new Error(describe(error))));
    }
    if (link.isLast) void this.ready;
    if (link.isLast) this.scrollIntoView({ block: "nearest" });
  }

  get #policy(): string | undefined {
    return attributeOf(this, "loading")?.toLowerCase();
  }

  #awaitTurn(): void {
    const load = (): void => void this.ready.then(() => this.#exhibit?.focus());
    this.#coverWith({ action: this.#policy === "click" ? ["Load the figure", load] : undefined });
    if (this.#policy === "eager") void this.ready;
  }

  async #wakeUnasked(): Promise<void> {
    if (this.#policy !== "click") await this.#wake();
  }

  /** Printing waits for no download, but a figure whose code is already here loads without one. */
  async #print(): Promise<void> {
    if (!this.#exhibit) await this.#wakeUnasked();
    this.#exhibit?.print();
  }

  #wake(): Promise<void> {
    this.#approach.disconnect();
    return (this.#loading ??= this.#load());
  }

  async #load(): Promise<void> {
    watchPolicy();
    this.#coverWith({});
    this.#card.ariaBusy = "true";
    try {
      const create = await this.#kind.load();
      this.#begin((this.#exhibit = await create(this, this.#card)));
    } catch (error) {
      const policy =
        error instanceof TypeError ? await policyFault(new URL("cubelab/", import.meta.url).href) : undefined;
      this.#offerRetry(`Cubelab could not load: ${policy ?? describe(error)}`);
    }
    this.#card.ariaBusy = null;
    this.#releaseSoon();
  }

  #begin(exhibit: Shown): void {
    const cover = this.#cover;
    this.#remains = undefined;
    exhibit.onCrash = (message) => this.#recover(message);
    if (this.isConnected) this.#connectExhibit();
    for (const name of this.#kind.attributes) this.#changed.add(name);
    this.#passOn();
    if (!cover?.querySelector("img")) cover?.remove();
    void exhibit.firstDrawn.then(() => {
      cover?.remove();
      if (!exhibit.isDisposed) this.dispatchEvent(new Event("load"));
    });
  }

  #connectExhibit(): void {
    this.#exhibit?.connect((this.#connection = new AbortController()).signal);
  }

  /** A figure that is only being moved is back by the next task. */
  #releaseSoon(): void {
    if (!this.#isRemoved) return;
    setTimeout(() => {
      const exhibit = this.#exhibit;
      if (!this.#isRemoved || this.#awaited > 0 || !exhibit?.isRestorable) return;
      this.#remains = { readings: this.readings, keepsake: exhibit.keepsake() };
      this.#release(this.#remains.keepsake);
    });
  }

  #release({ restoring, state }: Keepsake): void {
    this.#connection?.abort();
    try {
      this.#exhibit?.dispose();
    } catch {
      // What was in use during a crash cannot be freed.
    }
    this.#exhibit = this.#loading = undefined;
    this.#card = this.#layCard();
    if (!restoring) return;
    this.#restored.clear();
    this.#restored.add(state);
    for (const name of this.#kind.attributes) overridesOf(this).set(name, restoring[name] ?? null);
  }

  /** Starts again from the last state. If that crashes too, the reader decides. */
  #recover(message: string): void {
    const keepsake = this.#exhibit?.keepsake({ hasCrashed: true });
    const hadFocus = this.matches(":focus-within");
    if (keepsake) this.#release(keepsake);
    if (this.#isRecovering) {
      overridesOf(this).clear();
      this.#loading = Promise.resolve();
      this.#offerRetry(`${message}.`);
      return;
    }
    this.#isRecovering = true;
    // Playing on would only meet the same step again.
    overridesOf(this).set("autoplay", null);
    void this.ready.then(() => {
      this.#isRecovering = false;
      this.#exhibit?.report(`${message}. This figure has been restarted.`);
      if (hadFocus) this.#exhibit?.focus();
    });
  }

  #offerRetry(trouble: string): void {
    const retry = (): void => {
      this.#loading = undefined;
      void this.ready.then(() => this.#exhibit?.focus());
    };
    this.#coverWith({ trouble, action: ["Try again", retry] });
    announceError(this, trouble);
  }

  #coverWith(options: Partial<CoverOptions>): void {
    this.#cover?.remove();
    const alt = attributeOf(this, "alt") ?? this.#kind.title;
    this.#card.append((this.#cover = makeCover({ poster: attributeOf(this, "poster"), alt, ...options })));
  }

  /** Each exhibit gets a new one, so that the listeners of the last go with it. */
  #layCard(): HTMLElement {
    const card = document.createElement("div");
    card.className = `card ${this.#kind.name}`;
    card.dataset.theme = attributeOf(this, "theme")?.toLowerCase() ?? "";
    card.part.add("card");
    this.#root.replaceChildren(card);
    return card;
  }
}
