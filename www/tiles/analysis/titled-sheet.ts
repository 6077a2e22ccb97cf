import { html, type TemplateResult } from "lit-html";
import { sheet } from "../../exhibit/player";
import { iconButton } from "../../ui/controls";
import type { Figure } from "../figure";

/** The panel, with a sheet under its title and the button that closes it. */
export function titledSheet(figure: Figure, title: string, content: unknown, className = ""): TemplateResult {
  return html`<div class="panel analysis ${className}">
    <div class="sheet-title">
      <b>${title}</b> ${iconButton("close", "Close", () => figure.closeSheet(), { key: "Escape" })}
    </div>
    ${sheet(title, content)}
  </div>`;
}
