import { html, nothing, type TemplateResult } from "lit-html";
import { button } from "./controls";

/** What is being done, and how far it has come from 0 to 1, if that is known. */
export type Progress = [stage: string, share?: number];

/** The style sheet holds it back for a moment, so that quick work shows nothing. */
export function progressPill([stage, share]: Progress, cancel: () => void): TemplateResult {
  return html`<div class="working">
    <span role="status">${stage}…</span>
    <progress aria-label=${stage} max="1" value=${share ?? nothing}></progress>
    ${button("Cancel", cancel)}
  </div>`;
}
