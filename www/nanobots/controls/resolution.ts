import { resolutionRange } from "#nanobots";
import { html, type TemplateResult } from "lit-html";
import { slider, valueOf } from "../../ui/controls";

/** A slider, with a field for the exact number. */
export function resolutionControl(min: number, value: number, set: (resolution: number) => void): TemplateResult {
  const [, max] = resolutionRange();
  const type = (event: Event): void => {
    const field = event.currentTarget as HTMLInputElement;
    const typed = Number(valueOf(event));
    const isValid = Number.isInteger(typed) && typed >= min && typed <= max;
    field.setCustomValidity(isValid ? "" : `Type a whole number from ${min} to ${max}`);
    if (field.reportValidity()) set(typed);
  };
  return html`<div class="amount">
    <span>Resolution</span>${slider("Resolution", [min, max], value, set)}
    <input type="text" inputmode="numeric" aria-label="Exact resolution" .value=${String(value)} @change=${type} />
  </div>`;
}
