import { html, nothing, type TemplateResult } from "lit-html";
import { attributeOf } from "../state/attributes";
import { announceError } from "../support/errors";
import { iconButton } from "../ui/controls";

/** A message may quote a value, and a link can make that megabytes long. */
const LONGEST_MESSAGE = 900;

function abridged(message: string): string {
  const third = LONGEST_MESSAGE / 3;
  return message.length <= LONGEST_MESSAGE ? message : `${message.slice(0, third)} … ${message.slice(-third)}`;
}

interface Board {
  readonly host: HTMLElement;
  description: () => string;
  focus: () => void;
}

/** What has gone wrong, or right, for the reader to see and for the page to hear. */
export class Notices {
  readonly #board: Board;
  readonly #onChange: () => void;
  #notice: { message: string; remedy?: TemplateResult; isGood?: boolean } | undefined;
  #pictureFault: string | undefined;
  #presentationFault = "";

  constructor(board: Board, onChange: () => void) {
    this.#board = board;
    this.#onChange = onChange;
  }

  report(message: string, remedy?: TemplateResult): void {
    this.#notice = { message: abridged(message), remedy };
    this.#announce(this.#notice.message);
  }

  /** Good news, which the page does not hear. It gives way to a problem. */
  inform(message: string): void {
    this.#notice ??= { message: abridged(message), isGood: true };
    this.#onChange();
  }

  clear(): void {
    this.#notice = undefined;
  }

  /** Why the picture cannot be drawn, or `undefined` once it can. */
  setPictureFault(message: string | undefined): void {
    if (message !== this.#pictureFault) this.#announce((this.#pictureFault = message));
  }

  /** It stays through other messages, until the attribute is mended or the reader dismisses it. */
  setPresentationFault(fault: string): void {
    const before = this.#presentationFault;
    this.#presentationFault = abridged(fault);
    this.#announce(this.#presentationFault === before ? undefined : this.#presentationFault);
  }

  /** The picture in words, if it cannot be drawn. */
  fallback(): TemplateResult | undefined {
    if (!this.#pictureFault) return undefined;
    return html`<div class="notice fallback">
      <p>${attributeOf(this.#board.host, "alt") ?? nothing}</p>
      <p>${this.#board.description()}</p>
      <p role="alert">${this.#pictureFault}</p>
    </div>`;
  }

  /** A strip of its own, so that it covers nothing that the reader needs in order to act on it. */
  strip(): TemplateResult | undefined {
    const message = [this.#presentationFault, this.#notice?.message].filter(Boolean).join("\n");
    const isGood = this.#notice?.isGood && !this.#presentationFault;
    const dismiss = (): void => {
      this.clear();
      this.setPresentationFault("");
      this.#board.focus();
    };
    if (!message) return undefined;
    return html`<div class=${isGood ? "strip welcome" : "strip"}>
      <p role=${isGood ? "status" : "alert"}>${message}</p>
      ${this.#notice?.remedy} ${iconButton("close", "Dismiss", dismiss)}
    </div>`;
  }

  #announce(message: string | undefined): void {
    this.#onChange();
    if (message) announceError(this.#board.host, message);
  }
}
