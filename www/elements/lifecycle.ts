import shell from "../../assets/styles/shell.css";
import type { Exhibit, Keepsake } from "../exhibit/exhibit";
import { attributeOf, overridesOf, PRESENTATION, type State } from "../state/attributes";
import { announceError, describe } from "../support/errors";
import { policyFault, watchPolicy } from "../support/policy";
import { adoptStyles } from "../support/styles";
import { makeCover, type CoverOptions } from "./cover";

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

/** Holds an exhibit's place, loads it as it nears the screen, restarts it after a crash, and frees it once removed. */
export class Lifecycle<Shown extends Exhibit, Readings> {
  readonly #host: HTMLElement;
  readonly #kind: Kind<Shown, Readings>;
  readonly #root: ShadowRoot;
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
  #connection: AbortController | undefined;
  #isRemoved = false;
  #isRecovering = false;
  #awaited = 0;

  constructor(host: HTMLElement, kind: Kind<Shown, Readings>) {
    this.#host = host;
    this.#kind = kind;
    this.#root = host.attachShadow({ mode: "open" });
    adoptStyles(this.#root, shell);
    this.#card = this.#layCard();
  }

  /** Up to date with the attributes, if it has loaded. */
  get exhibit(): Shown | undefined {
    this.#passOnChanges();
    return this.#exhibit;
  }

  get keepsake(): Keepsake | undefined {
    return this.#remains?.keepsake;
  }

  get readings(): Readings {
    return this.#remains?.readings ?? this.#kind.read(this.exhibit);
  }

  /** The element is on the page until `signal` is aborted. */
  connect(signal: AbortSignal): void {
    this.#isRemoved = false;
    if (!this.#loading) {
      this.#approach.observe(this.#host);
      this.#awaitTurn();
    }
    this.#connectExhibit();
    addEventListener("beforeprint", () => void this.#print(), { signal });
    signal.addEventListener("abort", () => {
      this.#approach.disconnect();
      this.#connection?.abort();
      this.#isRemoved = true;
      this.#releaseSoon();
    });
  }

  noteChange(attribute: string): void {
    this.#changed.add(attribute);
    // Attributes that are set together take effect together.
    queueMicrotask(() => {
      if (this.#changed.size > 0 && !this.#loading && this.#host.isConnected) this.#awaitTurn();
      this.#passOnChanges();
    });
  }

  /** Acts at once if the exhibit has loaded, and otherwise as soon as it has. Resolves when the result is drawn. */
  async whenLoaded(act?: (exhibit: Shown) => unknown): Promise<void> {
    this.#awaited++;
    if (!this.#exhibit) await this.#wake();
    const { exhibit } = this;
    await exhibit?.attempt(() => act?.(exhibit));
    await exhibit?.settled();
    // It crashed meanwhile, and another is taking its place.
    if (exhibit?.isDisposed) await this.#loading;
    if (exhibit?.isDisposed) await this.#exhibit?.settled();
    this.#awaited--;
    this.#releaseSoon();
  }

  #setting(name: "loading" | "theme"): string {
    return attributeOf(this.#host, name)?.toLowerCase() ?? "";
  }

  #passOnChanges(): void {
    if (this.#changed.size === 0) return;
    this.#card.dataset.theme = this.#setting("theme");
    const changed = [...this.#changed];
    this.#changed.clear();
    this.#exhibit?.update(new Set(changed.filter((name) => !PRESENTATION.includes(name))));
  }

  #awaitTurn(): void {
    const policy = this.#setting("loading");
    this.#coverWith({ action: policy === "click" ? ["Load the figure", () => this.#loadForReader()] : undefined });
    if (policy === "eager") void this.whenLoaded();
  }

  #loadForReader(): void {
    void this.whenLoaded().then(() => this.#exhibit?.focus());
  }

  async #wakeUnasked(): Promise<void> {
    if (this.#setting("loading") !== "click") await this.#wake();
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
      this.#begin((this.#exhibit = await create(this.#host, this.#card)));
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
    if (this.#host.isConnected) this.#connectExhibit();
    for (const name of this.#kind.attributes) this.#changed.add(name);
    this.#passOnChanges();
    if (!cover?.querySelector("img")) cover?.remove();
    void exhibit.firstDrawn.then(() => {
      cover?.remove();
      if (!exhibit.isDisposed) this.#host.dispatchEvent(new Event("load"));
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
    for (const name of this.#kind.attributes) overridesOf(this.#host).set(name, restoring[name] ?? null);
  }

  /** Starts again from the last state. If that crashes too, the reader decides. */
  #recover(message: string): void {
    const keepsake = this.#exhibit?.keepsake({ hasCrashed: true });
    const hadFocus = this.#host.matches(":focus-within");
    if (keepsake) this.#release(keepsake);
    if (this.#isRecovering) {
      overridesOf(this.#host).clear();
      this.#loading = Promise.resolve();
      this.#offerRetry(`${message}.`);
      return;
    }
    this.#isRecovering = true;
    // Playing on would only meet the same step again.
    overridesOf(this.#host).set("autoplay", null);
    void this.whenLoaded().then(() => {
      this.#isRecovering = false;
      this.#exhibit?.report(`${message}. This figure has been restarted.`);
      if (hadFocus) this.#exhibit?.focus();
    });
  }

  #offerRetry(trouble: string): void {
    const retry = (): void => {
      this.#loading = undefined;
      this.#loadForReader();
    };
    this.#coverWith({ trouble, action: ["Try again", retry] });
    announceError(this.#host, trouble);
  }

  #coverWith(options: Partial<CoverOptions>): void {
    this.#cover?.remove();
    const alt = attributeOf(this.#host, "alt") ?? this.#kind.title;
    this.#card.append((this.#cover = makeCover({ poster: attributeOf(this.#host, "poster"), alt, ...options })));
  }

  /** Each exhibit gets a new one, so that the listeners of the last go with it. */
  #layCard(): HTMLElement {
    const card = document.createElement("div");
    card.className = `card ${this.#kind.name}`;
    card.dataset.theme = this.#setting("theme");
    card.part.add("card");
    this.#root.replaceChildren(card);
    return card;
  }
}
