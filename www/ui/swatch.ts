import { html, type TemplateResult } from "lit-html";
import { ref } from "lit-html/directives/ref.js";

/** Sets styles from script, since a strict Content-Security-Policy forbids `style` attributes. */
export function styled(styles: Partial<CSSStyleDeclaration>): unknown {
  return ref((element) => {
    if (element instanceof HTMLElement) Object.assign(element.style, styles);
  });
}

export function swatch(colour: string, label: string): TemplateResult {
  return html`<span class="swatch"><i ${styled({ background: colour })}></i>${label}</span>`;
}
