import { resolutionRange } from "#nanobots";
import { html, type TemplateResult } from "lit-html";
import { slider, valueOf } from "../../ui/controls";

/** A slider, with a field for the exact number. */
export function resolutionControl(least: number, value: number, set: (resolution: number) => void): TemplateResult {
  const [, most] = resolutionRange();
  const type = (event: Event): void => {
    const field = event.currentTarget as HTMLInputElement;
    const typed = Number(valueOf(event));
    const isSound = Number.isInteger(typed) && typed >= least && typed <= most;
    field.setCustomValidity(isSound ? "" : `Type a whole number from ${least} to ${most}`);
    if (field.reportValidity()) set(typed);
  };
  return html`<div class="amount">
    <span>Resolution</span>${slider("Resolution", [least, most], value, set)}
    <input type="text" inputmode="numeric" aria-label="Exact resolution" .value=${String(value)} @change=${type} />
  </div>`;
}
