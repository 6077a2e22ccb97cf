import { html, nothing, type TemplateResult } from "lit-html";
import type { Presentation } from "../exhibit/presentation";
import { toolButton } from "../ui/controls";
import type { BoardView } from "./board-view";
import type { Figure } from "./figure";
import { optionsSheet, type OptionsState } from "./options";
import type { Session } from "./session";
import { totalsSheet } from "./totals";

/** The panel beside the board. It shows the total or the options, and has a button for each. */
export class SidePanel implements OptionsState {
  readonly #figure: Figure;
  readonly #presentation: Presentation;
  #areOptionsOpen = false;
  // These two follow `controls` until the reader chooses.
  #isTotalOpen: boolean | undefined;
  #showsArrows: boolean | undefined;

  constructor(figure: Figure, presentation: Presentation) {
    this.#figure = figure;
    this.#presentation = presentation;
    figure.card.addEventListener("keydown", (event) => {
      const opener = figure.card.querySelector<HTMLElement>("button[aria-expanded=true]");
      if (event.key !== "Escape" || !opener) return;
      event.preventDefault();
      if (figure.card.querySelector(".panel:focus-within")) opener.focus();
      opener.click();
    });
  }

  get showsArrows(): boolean {
    return this.#showsArrows ?? this.#presentation.names("timeline");
  }

  set showsArrows(isShown: boolean) {
    this.#showsArrows = isShown;
  }

  get shown(): "options" | "total" | undefined {
    const presentation = this.#presentation;
    if (this.#areOptionsOpen && presentation.shows("toolbar")) return "options";
    return presentation.shows("panel") && (this.#isTotalOpen ?? presentation.names("panel")) ? "total" : undefined;
  }

  close(): void {
    this.#areOptionsOpen = false;
  }

  optionsButton(): TemplateResult {
    const toggle = (): void => {
      this.#areOptionsOpen = !this.#areOptionsOpen;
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
    if (this.shown === "options")
      return html`<div class="panel options">${optionsSheet(this.#figure, session, view, this)}</div>`;
    if (this.shown === "total")
      return html`<div class="panel totals" part="panel">${totalsSheet(session.status)}</div>`;
    return nothing;
  }
}
