// The Maximum mode: the theorem's maximum total for each number of cells.
import { suitableBoard, type MaximumTable, type MaximumRow, type GameStatus } from "#tiles";
import { html, nothing, svg, type TemplateResult } from "lit-html";
import { messageOf } from "../../support/errors";
import { slider, textField } from "../../ui/controls";
import { formatBigInteger, formatCount, formatInteger } from "../../ui/format";
import type { SlidingTotals } from "../analysis/contracts";
import type { JobResult } from "./job-result";
import { valuesDisclosure } from "./values-disclosure";

/** The plot shows at least this many cells. */
const MIN_PLOTTED_CELLS = 16;

/** By their cells, the boards on which the sliding game can be worked out too. */
export const SLIDING_BOARDS: Partial<Record<number, string>> = { 4: "2x2", 6: "3x2", 8: "4x2", 9: "3x3" };

export interface MaximumForm {
  /** Absent until it has been needed. */
  readonly sliding: SlidingTotals | undefined;
  readonly cells: number;
  /** How long the reader wants a game to last, as typed. */
  readonly moves: string;
  /** False if the figure shows no controls. */
  readonly isEditable: boolean;
  edit: (changes: { cells?: number; moves?: string }) => void;
  setGame: (game: string) => void;
}

/** Takes decimal digits, since the number may be too large for a float. */
function log10(digits: string): number {
  return Math.log10(Number(digits.slice(0, 15))) + Math.max(0, digits.length - 15);
}

export function plot(rows: MaximumRow[], cells: number): TemplateResult {
  const shown = rows.slice(0, Math.max(MIN_PLOTTED_CELLS, cells));
  const top = Math.max(1, Math.ceil(log10(shown.at(-1)?.total ?? "1")));
  const x = (index: number): string => `${(100 * (index + 0.5)) / shown.length}%`;
  const y = (digits: string): string => `${97 - (94 * log10(digits)) / top}%`;
  const mark = ({ total, gap, isExact }: MaximumRow, index: number): TemplateResult => {
    const before = shown[index - 1]?.total;
    return svg`${index + 1 === cells ? svg`<line class="selected" x1=${x(index)} x2=${x(index)} y1="0" y2="100%" />` : nothing}
      ${gap ? svg`<line class="gap" x1=${x(index)} x2=${x(index)} y1="100%" y2=${y(gap[1])} stroke-width="${45 / shown.length}%" />` : nothing}
      ${before ? svg`<line class="total ${isExact ? "" : "bound"}" x1=${x(index - 1)} y1=${y(before)} x2=${x(index)} y2=${y(total)} />` : nothing}
      <circle class="total ${isExact ? "" : "bound"}" cx=${x(index)} cy=${y(total)} r=${index + 1 === cells ? 5 : 2.5} />`;
  };
  return html`<div class="plot">
    <span class="high">10<sup>${formatInteger(top)}</sup></span
    ><span class="low">1</span>
    <svg role="img" aria-label="The maximum total and the gap that sets it, for 1 to ${shown.length} cells">
      ${shown.map(mark)}
    </svg>
    <p>
      <span>1 cell</span>
      <span class="keys">
        <span class="key total">maximum total, log scale</span><span class="key gap">gap that sets it</span>
      </span>
      <span>${shown.length}</span>
    </p>
  </div>`;
}

function boardSuggestion(game: string, moves: string, rows: MaximumRow[]): string {
  try {
    const board = suitableBoard(game, moves);
    if (!board)
      return `No board of up to ${rows.length} cells ${rows.at(-1)?.isExact ? "lasts" : "is known to last"} that long.`;
    const cells = `${board.isFewest ? "" : "at most "}${formatCount(board.cells, "cell")}`;
    return `That takes ${cells}: a board of ${board.columns} × ${board.rows} will do.`;
  } catch (error) {
    return messageOf(error);
  }
}

export function maximumPanel(
  { value, error }: JobResult<MaximumTable>,
  status: GameStatus,
  form: MaximumForm,
): TemplateResult {
  const [{ game, unit }, { cells, moves }] = [status, form];
  const row = value?.rows[cells - 1];
  if (!value || !row) return html`<p class="bad">${error}</p>`;
  const { total, isExact, gap, explanation } = row;
  // Threes has a deck, which the solver does not follow.
  const [hasSliding, size] = [form.isEditable && status.family !== "threes", SLIDING_BOARDS[cells]];
  const result = html`<p class="maximum" role="status">
      ${isExact ? "Jams at" : "Jams at no less than"} <strong>${formatBigInteger(total)}</strong>
    </p>
    <p class="aside">
      ${isExact ? `No smaller amount takes ${formatCount(cells, "coin")} in greedy change.` : nothing}
      ${unit === 1 ? nothing : `${game} counts in ${unit}s, so its own total is ${unit} times this.`}
    </p>
    ${plot(value.rows, cells)}
    ${hasSliding && size ? form.sliding?.template(status, size, BigInt(total) * BigInt(unit)) : nothing}
    <p>
      ${gap ? `The last cell adds the tile ${formatBigInteger(gap[0])}, which is followed by a gap of ${formatBigInteger(gap[1])}. ` : nothing}${explanation}
      ${hasSliding && !size ? "For real sliding, choose 4, 6, 8 or 9 cells." : nothing}
    </p>`;
  if (!form.isEditable)
    return html`<p class="lead">How far can the best play get on ${formatCount(cells, "cell")}?</p>
      ${result}`;
  return html`<p class="lead">How far can the best play get? Choose the number of cells.</p>
    <div class="row">
      <b class="cells">${formatCount(cells, "cell")}</b>
      ${slider("Cells", [1, value.rows.length], cells, (cells) => form.edit({ cells }))}
    </div>
    ${result}
    ${valuesDisclosure(
      "Tiles",
      value.listing,
      textField("Tiles", value.listing, (game) => form.setGame(game), "1, 2, 5, 10, 20"),
    )}
    <details>
      <summary>Find a board that lasts</summary>
      <div class="moves-wanted">
        ${textField("Moves wanted", moves, (moves) => form.edit({ moves }))}
        <p role="status">${boardSuggestion(game, moves, value.rows)}</p>
      </div>
    </details>
    ${
      total.length > 21
        ? html`<details>
            <summary>All ${formatInteger(total.length)} digits</summary>
            <p class="digits">${total}</p>
          </details>`
        : nothing
    }`;
}
