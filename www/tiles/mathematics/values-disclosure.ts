import { html, type TemplateResult } from "lit-html";

/** As many as fit one line of a phone. */
const SHOWN_VALUES = 6;

/** A line with the first of the values in use, which opens on the controls that change them. */
export function valuesDisclosure(name: string, listing: string, controls: TemplateResult): TemplateResult {
  const values = listing.split(", ");
  const first = values.slice(0, SHOWN_VALUES).join(", ") + (values.length > SHOWN_VALUES ? "…" : "");
  return html`<details>
    <summary>${name} <b>${first}</b></summary>
    <div class="coins">${controls}</div>
  </details>`;
}
