// The maximum total, as the board grows.
import { cellsFor, type Growth, type Limit, type TilesStatus } from "#tiles";
import { html, nothing, svg, type TemplateResult } from "lit-html";
import { messageOf } from "../../support/errors";
import { slider, textField } from "../../ui/controls";
import { formatBigInteger, formatCount, formatInteger } from "../../ui/format";
import type { Answer } from "./answer";

/** The plot shows at least this many cells. */
const LEAST_SPAN = 16;

export interface Enquiry {
  cells: number;
  /** A wanted length of game, as typed. */
  moves: string;
}

/** Works for numbers far beyond a float. */
function log10(digits: string): number {
  return Math.log10(Number(digits.slice(0, 15))) + Math.max(0, digits.length - 15);
}

function plot(limits: Limit[], cells: number): TemplateResult {
  const shown = limits.slice(0, Math.max(LEAST_SPAN, cells));
  const top = Math.max(1, Math.ceil(log10(shown.at(-1)?.total ?? "1")));
  const x = (index: number): string => `${(100 * (index + 0.5)) / shown.length}%`;
  const y = (digits: string): string => `${97 - (94 * log10(digits)) / top}%`;
  const mark = ({ total, gap, isExact }: Limit, index: number): TemplateResult => {
    const before = shown[index - 1]?.total;
    return svg`${index + 1 === cells ? svg`<line class="chosen" x1=${x(index)} x2=${x(index)} y1="0" y2="100%" />` : nothing}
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

function suitableBoard(game: string, moves: string, limits: Limit[]): string {
  try {
    const cells = cellsFor(game, moves);
    if (cells === undefined)
      return `No board of up to ${limits.length} cells ${limits.at(-1)?.isExact ? "lasts" : "is known to last"} that long.`;
    const columns = Math.max(2, Math.ceil(Math.sqrt(cells)));
    const isUnsure = limits[cells - 2]?.isExact === false;
    return `That takes ${isUnsure ? "at most " : ""}${formatCount(cells, "cell")}: a board of ${columns} × ${Math.max(2, Math.ceil(cells / columns))} will do.`;
  } catch (error) {
    return messageOf(error);
  }
}

export function growthPanel(
  { value, trouble }: Answer<Growth>,
  { game, leastTile }: TilesStatus,
  { cells, moves }: Enquiry,
  change: (changes: Partial<Enquiry>) => void,
  chooseGame: (game: string) => void,
): TemplateResult {
  const limit = value?.limits[cells - 1];
  if (!value || !limit) return html`<p class="bad">${trouble}</p>`;
  const { total, isExact, gap, outlook } = limit;
  return html`<div class="coins">${textField("Tiles", value.values, chooseGame, "1, 2, 5, 10, 20")}</div>
    <div class="row">
      <b class="cells">${formatCount(cells, "cell")}</b>
      ${slider("Cells", [1, value.limits.length], cells, (cells) => change({ cells }))}
    </div>
    <p class="maximum" role="status">
      ${isExact ? "Jams at" : "Jams at no less than"} <strong>${formatBigInteger(total)}</strong>
    </p>
    <p class="aside">
      ${isExact ? `No smaller amount takes ${formatCount(cells, "coin")} in greedy change.` : nothing}
      ${leastTile === "1" ? nothing : `${game} counts in ${leastTile}s, so its own total is ${leastTile} times this.`}
    </p>
    ${plot(value.limits, cells)}
    <p>
      ${gap ? `The last cell adds the tile ${formatBigInteger(gap[0])}, which is followed by a gap of ${formatBigInteger(gap[1])}. ` : nothing}${outlook}
    </p>
    <div class="wanted">
      ${textField("Moves wanted", moves, (moves) => change({ moves }))}
      <p role="status">${suitableBoard(game, moves, value.limits)}</p>
    </div>
    ${
      total.length > 21
        ? html`<details>
            <summary>All ${formatInteger(total.length)} digits</summary>
            <p class="digits">${total}</p>
          </details>`
        : nothing
    }`;
}
