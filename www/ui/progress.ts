import { html, nothing, type TemplateResult } from "lit-html";
import { button } from "./controls";

/** What is being done, and how far it has come from 0 to 1, if that is known. */
export type Progress = [label: string, fraction?: number];

/** The style sheet delays its appearance, so that quick work shows nothing. */
export function progressPill([label, fraction]: Progress, cancel: () => void): TemplateResult {
  return html`<div class="working" data-overlay>
    <span role="status">${label}…</span>
    <progress aria-label=${label} max="1" value=${fraction ?? nothing}></progress>
    ${button("Cancel", cancel)}
  </div>`;
}
