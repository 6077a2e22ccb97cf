// The board's total, beside the board.
import type { TilesStatus } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import { formatBigInteger, formatCount } from "../ui/format";
import { styled } from "../ui/swatch";
import { chip } from "./chips";

export function ledger(status: TilesStatus): TemplateResult {
  const { total, tiles, bestForm, formName, maximum, isMaximumExact, hasLargerSpawns, leastTile } = status;
  const left = BigInt(maximum) - BigInt(total);
  const percent = Math.min(100, Number((1000n * BigInt(total)) / BigInt(maximum)) / 10);
  const distance =
    left > 0n
      ? `${formatBigInteger(String(left))}${isMaximumExact ? "" : " or more"} short of`
      : left === 0n
        ? "exactly"
        : "past";
  return html`<div class="ledger" part="panel" role="group" tabindex="0" aria-label="The total">
    <div class="best-form">
      <p>
        <b>Total ${formatBigInteger(total)}</b>
        <span class="aside"
          >in ${formName}: ${formatCount(bestForm.length, "tile")}<span class="board-count"
            >${tiles.length === bestForm.length ? "" : `; the board has ${tiles.length}`}</span
          ></span
        >
      </p>
      <p class="chips">${bestForm.map(chip)}</p>
    </div>
    <div class="really-there">
      <p class="aside">On the board: ${formatCount(tiles.length, "tile")}</p>
      <p class="chips">${tiles.map(chip)}</p>
    </div>
    <div class="distance">
      <p class="meter"><i ${styled({ width: `${percent}%` })}></i></p>
      <p class="aside">
        That is ${distance} the most that this board can hold${isMaximumExact ? ", " : ", which is at least "}
        <b>${formatBigInteger(maximum)}</b>${hasLargerSpawns ? html`, if every new tile is a ${leastTile}` : nothing}.
      </p>
    </div>
    <p class="aside moral">With the best play, the game jams at the first total whose greedy form needs every cell.</p>
  </div>`;
}
