import { html, nothing, type TemplateResult } from "lit-html";
import type { Presentation } from "../exhibit/presentation";
import { toolButton } from "../ui/controls";
import type { Sheet } from "./analysis/contracts";
import type { BoardView } from "./board-view";
import type { Figure } from "./figure";
import { optionsSheet, type OptionsState } from "./options";
import type { Session } from "./session";
import { totalsSheet } from "./totals";

/** The panel beside the board. It shows the total, the options or a sheet that they lead to. */
export class SidePanel implements OptionsState {
  readonly #figure: Figure;
  readonly #presentation: Presentation;
  #areOptionsOpen = false;
  #sheet: Sheet | undefined;
  // These two follow `controls` until the reader chooses.
  #isTotalOpen: boolean | undefined;
  #showsArrows: boolean | undefined;

  constructor(figure: Figure, presentation: Presentation) {
    this.#figure = figure;
    this.#presentation = presentation;
    figure.card.addEventListener("keydown", (event) => {
      const opener = figure.card.querySelector<HTMLElement>("button[aria-expanded=true]");
      if (event.key !== "Escape" || !(opener ?? this.sheet)) return;
      event.preventDefault();
      if (figure.card.querySelector(".panel:focus-within")) opener?.focus();
      if (this.sheet) figure.closeSheet();
      else opener?.click();
    });
  }

  get showsArrows(): boolean {
    return this.#showsArrows ?? this.#presentation.names("timeline");
  }

  set showsArrows(isShown: boolean) {
    this.#showsArrows = isShown;
  }

  get sheet(): Sheet | undefined {
    if (!this.#sheet?.isInPlace) this.#sheet = undefined;
    return this.#sheet;
  }

  open(sheet: Sheet): void {
    this.close();
    this.#sheet = sheet;
  }

  get shown(): "options" | "sheet" | "total" | undefined {
    const presentation = this.#presentation;
    if (this.sheet) return "sheet";
    if (this.#areOptionsOpen && presentation.shows("toolbar")) return "options";
    return presentation.shows("panel") && (this.#isTotalOpen ?? presentation.names("panel")) ? "total" : undefined;
  }

  close(): void {
    this.#areOptionsOpen = false;
    this.#sheet = undefined;
  }

  optionsButton(): TemplateResult {
    const toggle = (): void => {
      this.#areOptionsOpen = !this.#areOptionsOpen;
      this.#sheet = undefined;
      this.#figure.refresh();
    };
    return toolButton("settings", "Options", toggle, { isExpanded: this.shown === "options" });
  }

  totalButton(): TemplateResult | undefined {
    const isExpanded = this.shown === "total";
    const toggle = (): void => {
      this.#isTotalOpen = !isExpanded;
      this.close();
      this.#figure.refresh();
    };
    return this.#presentation.shows("panel") ? toolButton("sum", "Total", toggle, { isExpanded }) : undefined;
  }

  /** The options belong to the toolbar, so `controls="no-panel"` must not hide them. */
  template(session: Session, view: BoardView): TemplateResult | typeof nothing {
    if (this.sheet) return this.sheet.template();
    if (this.shown === "options")
      return html`<div class="panel options">${optionsSheet(this.#figure, session, view, this)}</div>`;
    if (this.shown === "total")
      return html`<div class="panel totals" part="panel">${totalsSheet(session.status)}</div>`;
    return nothing;
  }
}
