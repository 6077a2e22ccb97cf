import type { Chip } from "#tiles";
import { html, type TemplateResult } from "lit-html";
import { styled } from "../ui/swatch";

export function chip({ text, background, colour }: Chip): TemplateResult {
  return html`<span class="chip" ${styled({ background, color: colour })}>${text}</span>`;
}
