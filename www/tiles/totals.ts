// The sheet that compares the board with the greedy form of its total, and that total with the maximum.
import type { GameStatus, TileGame } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import type { Highlights } from "../exhibit/highlights";
import { help, sheet } from "../exhibit/player";
import { formatBigInteger, formatCount } from "../ui/format";
import { styled } from "../ui/swatch";
import { chip } from "./chips";

/** With more places than this, only those in use are shown. */
const MAX_PLACES = 20;

export function totalsSheet(status: GameStatus): TemplateResult {
  const { total, tiles, greedyForm, formName, maximum, isMaximumExact, hasLargerSpawns, unit } = status;
  const chips = (values: string[]): TemplateResult[] => values.map((value) => chip(value, status));
  const left = BigInt(maximum) - BigInt(total);
  const percent = Math.min(100, Number((1000n * BigInt(total)) / BigInt(maximum)) / 10);
  const distance =
    left > 0n
      ? `${formatBigInteger(String(left))}${isMaximumExact ? "" : " or more"} short of`
      : left === 0n
        ? "exactly"
        : "past";
  return sheet(
    "The total",
    html`<div class="group greedy-form">
        <p class="total">Total ${formatBigInteger(total)}</p>
        <p class="aside">
          In ${formName}: ${formatCount(greedyForm.length, "tile")}<span class="board-count"
            >${tiles.length === greedyForm.length ? "" : `; the board has ${tiles.length}`}</span
          >
        </p>
        <p class="chips">${chips(greedyForm)}</p>
      </div>
      <div class="group on-board">
        <p class="aside">On the board: ${formatCount(tiles.length, "tile")}</p>
        <p class="chips">${chips(tiles)}</p>
      </div>
      <div class="group distance">
        <p class="meter"><i ${styled({ width: `${percent}%` })}></i></p>
        <p class="aside">
          That is ${distance} the most that this board can hold${isMaximumExact ? ", " : ", which is at least "}
          <b>${formatBigInteger(maximum)}</b>${hasLargerSpawns ? html`, if every new tile is a ${unit}` : nothing}.
        </p>
      </div>
      ${help("The greedy form takes the largest tile that fits, again and again. With the best play, the game jams at the first total whose greedy form needs every cell.")}`,
  );
}

/** The total as a numeral: each place has its tile, used or not, above its digit. */
export function totalAlone(game: TileGame, status: GameStatus, highlights: Highlights): TemplateResult {
  const { total, greedyForm, formName } = status;
  const places = game.placeValues(MAX_PLACES);
  const place = (value: string): TemplateResult => {
    const digit = greedyForm.filter((tile) => tile === value).length;
    return html`<li class="${digit > 0 ? "" : "unused"} ${highlights.has(`tile ${value}`) ? "highlighted" : ""}">
      ${digit > 0 ? chip(value, status) : html`<span class="chip">${value}</span>`} <b>${digit}</b>
    </li>`;
  };
  return html`<p role="status"><b>${formatBigInteger(total)}</b> <span class="aside">in ${formName}</span></p>
    <ul class="places">
      ${(places.length > 0 ? places : [...new Set(greedyForm)]).map(place)}
    </ul>`;
}
