import { html, nothing, type TemplateResult } from "lit-html";
import { replayLink } from "../state/linked-changes";
import { button, checkbox, dropdown, iconButton, textField } from "../ui/controls";
import type { BoardView } from "./board-view";
import type { Figure } from "./figure";
import type { Session } from "./session";

const SIDES = { 2: "2", 3: "3", 4: "4", 5: "5", 6: "6", 7: "7", 8: "8" } as Record<string, string>;
const MERGES = { pair: "Pairs", group: "Whole runs" } as Record<string, string>;

/** The pop-up with the board's options, and the button that opens it. */
export class OptionsSheet {
  readonly #figure: Figure;
  readonly #session: Session;
  readonly #view: BoardView;
  #isOpen = false;

  constructor(figure: Figure, session: Session, view: BoardView) {
    this.#figure = figure;
    this.#session = session;
    this.#view = view;
    figure.card.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !this.#isOpen) return;
      this.#setOpen(false);
      figure.card.querySelector<HTMLElement>(".opens-options button")?.focus();
    });
  }

  /** Closes the sheet on a click anywhere else on the page, until `signal` is aborted. */
  connect(signal: AbortSignal): void {
    const closeIfOutside = (event: Event): void => {
      const parts = [...this.#figure.card.querySelectorAll(".options, .opens-options")];
      if (this.#isOpen && !parts.some((part) => event.composedPath().includes(part))) this.#setOpen(false);
    };
    addEventListener("click", closeIfOutside, { signal, capture: true });
  }

  button(): TemplateResult {
    const toggle = (): void => this.#setOpen(!this.#isOpen);
    return html`<span class="opens-options"
      >${iconButton("settings", "Options", toggle, { isPressed: this.#isOpen })}</span
    >`;
  }

  template(): TemplateResult | typeof nothing {
    if (!this.#isOpen) return nothing;
    const [figure, view, { status, replayText, ownText }] = [this.#figure, this.#view, this.#session];
    const [columns = "4", rows = "4"] = status.size.split("x");
    const typed = status.isTyped ? status.game.replaceAll(",", ", ") : "";
    const shared = replayText ?? ownText;
    const link = replayLink(figure.host, shared);
    const toggleBridges = (): void => {
      view.showsBridges = !view.showsBridges;
      figure.changed();
    };
    const copy = (): void => void figure.runTask(() => navigator.clipboard.writeText(link));
    const replay = (): void => {
      this.#isOpen = false;
      figure.startReplay(shared);
    };
    const slidingOptions = html`<div class="row">
        Merge ${dropdown("Merge rule", MERGES, status.merge, (merge) => figure.choose({ merge }))}
      </div>
      ${checkbox("Bridge the tiles that can merge", view.showsBridges, toggleBridges)}`;
    return html`<div class="options" role="group" aria-label="Options">
      ${textField("Your own tiles", typed, (game) => figure.choose({ game }), "1, 2, 5, 10, 20")}
      <div class="row">
        Board ${dropdown("Columns", SIDES, columns, (columns) => figure.choose({ size: `${columns}x${rows}` }))} ×
        ${dropdown("Rows", SIDES, rows, (rows) => figure.choose({ size: `${columns}x${rows}` }))}
      </div>
      ${status.isAbstract ? nothing : slidingOptions}
      <label class="field"
        >Link to a replay
        <input
          type="text"
          readonly
          .value=${link}
          @focus=${(event: Event) => (event.currentTarget as HTMLInputElement).select()}
      /></label>
      <div class="row">${button("Copy the link", copy)} ${button("Replay this game", replay)}</div>
    </div>`;
  }

  #setOpen(isOpen: boolean): void {
    this.#isOpen = isOpen;
    this.#figure.refresh();
  }
}
