import shell from "../../assets/styles/shell.css";
import { announceError, describe } from "../runtime/errors";
import { adoptStyles } from "../runtime/styles";
import type { Exhibit } from "../ui/exhibit";

/** Reserves an exhibit's place on the page, loads it as it nears the screen, and passes attributes on. */
export abstract class ExhibitElement<Shown extends Exhibit> extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #card = document.createElement("div");
  readonly #changed = new Set<string>();
  readonly #approach = new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) void this.#wake();
    },
    { rootMargin: "600px" },
  );
  readonly #create: (card: HTMLElement) => Promise<Shown>;
  #loading: Promise<Shown | undefined> | undefined;
  #exhibit: Shown | undefined;

  constructor(name: string, create: (host: HTMLElement, card: HTMLElement) => Promise<Shown>) {
    super();
    this.#create = (card) => create(this, card);
    this.#card.className = `card ${name}`;
    adoptStyles(this.#root, shell);
    this.#root.append(this.#card);
  }

  /** Resolves once the current inputs are loaded and drawn, or have failed. Reading it starts the loading. */
  get ready(): Promise<void> {
    return this.whenLoaded(() => undefined);
  }

  connectedCallback(): void {
    if (!this.#exhibit) this.#approach.observe(this);
    this.#exhibit?.connect();
  }

  disconnectedCallback(): void {
    this.#approach.disconnect();
    this.#exhibit?.disconnect();
  }

  attributeChangedCallback(name: string): void {
    this.#changed.add(name);
    // Attributes that are set together take effect together.
    queueMicrotask(() => this.#passOn());
  }

  /** The exhibit, up to date with the attributes, if it has loaded. */
  protected get exhibit(): Shown | undefined {
    this.#passOn();
    return this.#exhibit;
  }

  /** Acts at once if the exhibit has loaded, and otherwise as soon as it has. Resolves when the result is drawn. */
  protected async whenLoaded(act: (exhibit: Shown) => unknown): Promise<void> {
    const exhibit = this.exhibit ?? (await this.#wake());
    if (!exhibit) return;
    this.#passOn();
    await exhibit.attempt(() => act(exhibit));
    await exhibit.settled();
  }

  #passOn(): void {
    const exhibit = this.#exhibit;
    if (!exhibit || this.#changed.size === 0) return;
    const changed = new Set(this.#changed);
    this.#changed.clear();
    void exhibit.attempt(() => exhibit.applyAttributes(changed));
  }

  #wake(): Promise<Shown | undefined> {
    this.#approach.disconnect();
    return (this.#loading ??= this.#load());
  }

  async #load(): Promise<Shown | undefined> {
    this.#card.replaceChildren();
    try {
      this.#exhibit = await this.#create(this.#card);
    } catch (error) {
      this.#offerRetry(`Cubelab could not load: ${describe(error)}`);
      return undefined;
    }
    if (this.isConnected) this.#exhibit.connect();
    const { observedAttributes } = this.constructor as unknown as { observedAttributes: string[] };
    for (const name of observedAttributes) this.#changed.add(name);
    this.#passOn();
    return this.#exhibit;
  }

  #offerRetry(message: string): void {
    const notice = Object.assign(document.createElement("p"), { className: "notice", role: "alert" });
    const retry = Object.assign(document.createElement("button"), { textContent: "Try again" });
    retry.addEventListener("click", () => {
      this.#loading = this.#load();
    });
    notice.append(message, retry);
    this.#card.replaceChildren(notice);
    announceError(this, message);
  }
}
