import { html, nothing, type TemplateResult } from "lit-html";
import { attributeText, sourceOf } from "../attributes/overrides";
import { VIEW, type Viewable } from "../state/view";
import { dispatchError } from "../support/errors";
import { button, iconButton } from "../ui/controls";

/** A message may quote a value, and a link can make that megabytes long. */
const MAX_MESSAGE_LENGTH = 900;

function shorten(message: string): string {
  const third = MAX_MESSAGE_LENGTH / 3;
  return message.length <= MAX_MESSAGE_LENGTH ? message : `${message.slice(0, third)} … ${message.slice(-third)}`;
}

function note(message: string, action: TemplateResult, closeLabel: string, close: () => void): TemplateResult {
  return html`<div class="banner source">
    <p role="status">${message}</p>
    ${action} ${iconButton("close", closeLabel, close)}
  </div>`;
}

interface NoticeOwner {
  readonly host: HTMLElement;
  description: () => string;
  showOriginal: () => void;
}

/** A figure's messages to the reader. Each new error also fires the element's `error` event. */
export class Notices {
  readonly #owner: NoticeOwner;
  readonly #onChange: () => void;
  #notice: { message: string; action?: TemplateResult; isSuccess?: boolean } | undefined;
  #drawError: string | undefined;
  #presentationError = "";
  #warning: string | undefined;
  #isSourceNoteHidden = false;
  #offer: { message: string; accept: () => void; label: string } | undefined;

  constructor(owner: NoticeOwner, onChange: () => void) {
    this.#owner = owner;
    this.#onChange = onChange;
  }

  report(message: string, action?: TemplateResult): void {
    this.repeat(message, action);
    dispatchError(this.#owner.host, shorten(message));
  }

  /** Shows an error that is not new, and so fires no event. */
  repeat(message: string, action?: TemplateResult): void {
    this.#notice = { message: shorten(message), action };
    this.#onChange();
  }

  /** Shows a success, unless there is a message already. Fires no event. */
  inform(message: string): void {
    this.#notice ??= { message: shorten(message), isSuccess: true };
    this.#onChange();
  }

  /** Says that some work was not kept. It stays until the reader dismisses it, or another replaces it. */
  warn(message: string | undefined): void {
    this.#warning = message && shorten(message);
    this.#onChange();
  }

  /** Offers an action, such as heavy work that a link wants. Without arguments, it takes the offer back. */
  offer(message?: string, accept?: () => void, label = "Go ahead"): void {
    this.#offer = message && accept ? { message, accept, label } : undefined;
    this.#onChange();
  }

  /** Call when the figure opens another view. */
  resetSourceNote(): void {
    this.#isSourceNoteHidden = false;
  }

  /** Says that the figure shows someone's link, if it does, and offers the way back. */
  visitNote(message = "You are visiting a shared figure.", back = "Back to mine"): TemplateResult | undefined {
    const { host } = this.#owner;
    const leave = (): void => ((host as Viewable)[VIEW] = undefined);
    return sourceOf(host).isVisit ? this.#sourceNote(message, back, leave) : undefined;
  }

  /** The same, or else says that the reader's work has taken the place of the author's figure. */
  sourceNote(): TemplateResult | undefined {
    const offer = this.#offer;
    if (offer) return note(offer.message, button(offer.label, offer.accept), "No, thanks", () => this.offer());
    if (!sourceOf(this.#owner.host).isResumed) return this.visitNote();
    return this.#sourceNote("This is as you left it.", "Show the original", () => this.#owner.showOriginal());
  }

  clear(): void {
    this.#notice = undefined;
  }

  /** Why the picture cannot be drawn, or `undefined` once it can. */
  setDrawError(message: string | undefined): void {
    if (message !== this.#drawError) this.#notify((this.#drawError = message));
  }

  /** Unlike other messages, this one stays until the attribute is fixed or the reader dismisses it. */
  setPresentationError(message: string): void {
    const before = this.#presentationError;
    this.#presentationError = shorten(message);
    this.#notify(this.#presentationError === before ? undefined : this.#presentationError);
  }

  /** The picture in words, if it cannot be drawn. */
  fallback(): TemplateResult | undefined {
    if (!this.#drawError) return undefined;
    return html`<div class="notice fallback">
      <p>${attributeText(this.#owner.host, "alt") ?? nothing}</p>
      <p>${this.#owner.description()}</p>
      <p role="alert">${this.#drawError}</p>
    </div>`;
  }

  /** The messages, in a row of their own so that they cover no control. */
  banner(): TemplateResult | undefined {
    const message = [this.#presentationError, this.#notice?.message, this.#warning].filter(Boolean).join("\n");
    const isSuccess = this.#notice?.isSuccess && !this.#presentationError && !this.#warning;
    const dismiss = (): void => {
      this.clear();
      this.#warning = undefined;
      this.setPresentationError("");
    };
    if (!message) return undefined;
    return html`<div class=${isSuccess ? "banner success" : "banner"}>
      <p role=${isSuccess ? "status" : "alert"}>${message}</p>
      ${this.#notice?.action} ${iconButton("close", "Dismiss", dismiss)}
    </div>`;
  }

  #sourceNote(message: string, back: string, leave: () => void): TemplateResult | undefined {
    const thenRender = (act: () => void) => (): void => {
      act();
      this.#onChange();
    };
    const hide = thenRender(() => (this.#isSourceNoteHidden = true));
    if (this.#isSourceNoteHidden) return undefined;
    return note(message, button(back, thenRender(leave)), "Hide this note", hide);
  }

  #notify(error: string | undefined): void {
    this.#onChange();
    if (error) dispatchError(this.#owner.host, error);
  }
}
