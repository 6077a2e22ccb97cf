import { adoptStyles } from "../support/styles";
import { attributesOf } from "./attributes";
import type { Desk } from "./maker/desk";
import type { Maker } from "./maker/maker";
import { unfinishedDrawing } from "./maker/saved-drawing";
import type { NamedFile } from "./runs/files";
import { modelOf, UNNAMED_MODEL } from "./runs/models";

/** The way into the maker, which is downloaded only when it is first wanted, and then covers the replay. */
export class Workroom {
  readonly #card: HTMLElement;
  readonly #desk: Desk;
  readonly #onToggle: () => void;
  #maker: Maker | undefined;
  #isOpen = false;
  #isDisposed = false;

  constructor(card: HTMLElement, desk: Omit<Desk, "leave">, onToggle: () => void) {
    this.#card = card;
    this.#desk = { ...desk, leave: () => this.leave() };
    this.#onToggle = onToggle;
  }

  /** While it is on show. */
  get maker(): Maker | undefined {
    return this.#isOpen ? this.#maker : undefined;
  }

  get hasBeenUsed(): boolean {
    return this.#maker !== undefined;
  }

  /** Shows the maker once `act` has given it something to show. */
  async enter(act: (maker: Maker) => unknown): Promise<void> {
    const { Maker, styles } = await import("./maker/maker");
    if (this.#isDisposed) return;
    adoptStyles(this.#card.getRootNode() as ShadowRoot, styles);
    await act((this.#maker ??= new Maker(this.#desk)));
    if (this.#isOpen) return;
    this.#isOpen = true;
    this.#onToggle();
  }

  leave(): void {
    if (!this.#isOpen) return;
    this.#maker?.putAway();
    this.#isOpen = false;
    this.#onToggle();
  }

  /**
   * Follows the `edit` attribute, and tells whether it has opened the editor. At first, a drawing that was open when
   * the page was left comes back in place of the `replayed` model that it was begun over.
   */
  async editAsAsked(replayed: NamedFile | undefined, isFirst: boolean): Promise<boolean> {
    const { host } = this.#desk;
    const isAsked = attributesOf(host).get("edit");
    const unfinished = isFirst ? unfinishedDrawing(host) : undefined;
    if (!unfinished && this.maker?.editor && isAsked) return false;
    const model = unfinished ? modelOf(UNNAMED_MODEL, unfinished) : isAsked ? replayed : undefined;
    if (model) await this.enter((maker) => maker.draw(model, unfinished !== undefined));
    else if (!isFirst) this.leave();
    return model !== undefined;
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#maker?.dispose();
  }
}
