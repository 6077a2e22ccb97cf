import { html, type TemplateResult } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";
import { icon } from "./icons";

/** How long the button shows its outcome. */
const OUTCOME_MS = 2500;

const ANNOUNCEMENTS = { Copied: "It is on the clipboard.", "Not copied": "This page may not use the clipboard." };

interface CopyOptions {
  label?: string;
  isPrimary?: boolean;
  /** Called if there is no text to be had, or no clipboard, as on an insecure page or in some frames. */
  onError?: (error: unknown) => void;
}

type TextSource = () => string | Promise<string>;

class CopyButton extends AsyncDirective {
  #arguments: [TextSource, CopyOptions] = [() => "", {}];
  #outcome: keyof typeof ANNOUNCEMENTS | undefined;
  #timer: number | undefined;

  render(text: TextSource, options: CopyOptions = {}): TemplateResult {
    const [{ label = "Copy", isPrimary }, outcome] = [options, this.#outcome];
    this.#arguments = [text, options];
    return html`<button type="button" class="copy ${isPrimary ? "primary" : ""}" @click=${() => void this.#copy()}>
        ${icon(outcome ? (outcome === "Copied" ? "tick" : "close") : "copy")}${outcome ?? label}</button
      ><span class="unseen" aria-live="polite">${outcome && ANNOUNCEMENTS[outcome]}</span>`;
  }

  async #copy(): Promise<void> {
    const [source, { onError }] = this.#arguments;
    try {
      const text = source();
      // Some browsers allow copying only straight after the click, so text that is ready is not awaited.
      await navigator.clipboard.writeText(typeof text === "string" ? text : await text);
      this.#show("Copied");
    } catch (error) {
      this.#show("Not copied");
      onError?.(error);
    }
  }

  #show(outcome: keyof typeof ANNOUNCEMENTS | undefined): void {
    this.#outcome = outcome;
    clearTimeout(this.#timer);
    if (outcome) this.#timer = setTimeout(() => this.#show(undefined), OUTCOME_MS);
    if (this.isConnected) this.setValue(this.render(...this.#arguments));
  }
}

/** A button that puts `text()` on the clipboard, and then says for a moment whether it did. */
export const copyButton = directive(CopyButton);
