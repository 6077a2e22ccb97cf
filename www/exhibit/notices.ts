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

/** What has gone wrong, for the reader to see and for the page to hear. */
export class Notices {
  readonly #board: Board;
  readonly #onChange: () => void;
  #problem: { message: string; remedy?: TemplateResult } | undefined;
  #pictureFault: string | undefined;
  #presentationFault = "";

  constructor(board: Board, onChange: () => void) {
    this.#board = board;
    this.#onChange = onChange;
  }

  report(message: string, remedy?: TemplateResult): void {
    this.#problem = { message: abridged(message), remedy };
    this.#announce(this.#problem.message);
  }

  clear(): void {
    this.#problem = undefined;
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

  problem(): TemplateResult | undefined {
    const message = [this.#presentationFault, this.#problem?.message].filter(Boolean).join("\n");
    const dismiss = (): void => {
      this.clear();
      this.setPresentationFault("");
      this.#board.focus();
    };
    if (!message) return undefined;
    return html`<div class="problem">
      <p role="alert">${message}</p>
      ${this.#problem?.remedy} ${iconButton("close", "Dismiss", dismiss)}
    </div>`;
  }

  /** Both, for a template to lay over its stage. */
  template(): TemplateResult {
    return html`${this.fallback()} ${this.problem()}`;
  }

  #announce(message: string | undefined): void {
    this.#onChange();
    if (message) announceError(this.#board.host, message);
  }
}
