import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { group, help } from "../../exhibit/player";
import { button } from "../../ui/controls";
import { chip } from "../chips";
import type { Figure } from "../figure";
import { boardText } from "../game-spec";
import type { Session } from "../session";
import type { Sheet } from "./contracts";
import { titledSheet } from "./titled-sheet";

/** Any other tile can be typed. */
const TILES_ON_OFFER = 16;

/** Each change makes the board the opening of a game of its own, so it is saved and shared like any other. */
export class SetUpSheet implements Sheet {
  readonly isInPlace = true;
  readonly prompt = "Tap a cell to put the tile there, and again to empty it.";
  readonly #figure: Figure;
  readonly #session: Session;
  /** The index of the chosen tile, which suits any game. */
  #chosen = 0;
  /** What has been typed, and the board that it was typed over. */
  #typed: { text: string; over: string } | undefined;

  constructor(figure: Figure, session: Session) {
    this.#figure = figure;
    this.#session = session;
  }

  get #tiles(): string[] {
    return this.#session.shownGame.tiles(TILES_ON_OFFER);
  }

  get #tile(): string {
    return this.#tiles[this.#chosen] ?? String(this.#session.status.unit);
  }

  tap(cell: number): void {
    const [{ board }, tile] = [this.#session.status, this.#tile];
    const change = (old: string, index: number): string => (index !== cell ? old : old === tile ? "0" : tile);
    this.#figure.setBoard(boardText(board.map((row, y) => row.map((old, x) => change(old, y * row.length + x)))));
  }

  template(): TemplateResult {
    const [figure, { status }, chosen] = [this.#figure, this.#session, this.#tile];
    const rows = status.board.map((row) => row.map((tile) => (tile === "0" ? "." : tile)).join(" ")).join("\n");
    const text = (): string => (this.#typed?.over === rows ? this.#typed.text : rows);
    const type = ({ target }: Event): void => {
      this.#typed = { text: (target as HTMLTextAreaElement).value, over: rows };
    };
    const play = (): void => {
      if (text() !== rows && !figure.setBoard(text())) return;
      this.#typed = undefined;
      figure.closeSheet();
    };
    const choice = (tile: string, index: number): TemplateResult => {
      const choose = (): void => {
        this.#chosen = index;
        figure.renderControls();
      };
      return html`<button aria-label="Tile ${tile}" aria-pressed=${tile === chosen} @click=${choose}>
        ${chip(tile, status)}
      </button>`;
    };
    const clear = (): unknown => figure.setBoard(boardText(status.board.map((row) => row.map(() => "0"))));
    const deal = (): void => {
      figure.choose({ board: undefined, spawn: undefined });
      figure.closeSheet();
    };
    return titledSheet(figure, "Set up a position", [
      html`<div class="palette" role="group" aria-label="The tile to put down">${this.#tiles.map(choice)}</div>`,
      html`<div class="row">
        ${button("Play from here", play, { isPrimary: true })} ${button("Clear", clear)}
        ${status.opening ? button("Deal instead", deal, { text: "Deal" }) : nothing}
      </div>`,
      group(
        "Or type or paste the rows",
        html`<textarea
          aria-label="Position"
          rows=${status.board.length}
          spellcheck="false"
          .value=${live(text())}
          @input=${type}
        ></textarea>`,
        help("A dot is an empty cell. Your dealt game is kept, and Deal goes back to it."),
      ),
    ]);
  }
}
