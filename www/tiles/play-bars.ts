// The controls around the board.
import type { TilesStatus } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, iconButton, stat } from "../ui/controls";
import { formatBigInteger, formatInteger } from "../ui/format";
import { icon } from "../ui/icons";
import { styled } from "../ui/swatch";
import { scrubber, transport } from "../ui/timeline";
import { chip } from "./chips";
import type { Helper } from "./helper";
import type { Direction } from "./swipes";
import type { Table } from "./table";

/** In the order of the buttons, each with its place in the core's advice. */
const DIRECTIONS: [Direction, number][] = [
  ["left", 0],
  ["up", 2],
  ["down", 3],
  ["right", 1],
];

export function scoreBar(table: Table, helper: Helper): TemplateResult {
  const { score, best, preview, canUndo, canRedo, moves, merge } = table.status;
  const alone = (act: () => void) => (): void => helper.takeOver(act);
  const history = table.replay
    ? button("Back to my game", () => table.stopWatching())
    : html`${iconButton(
        "undo",
        "Undo",
        alone(() => table.undo()),
        { isAvailable: canUndo, key: "Z" },
      )}
      ${iconButton(
        "redo",
        "Redo",
        alone(() => table.redo()),
        { isAvailable: canRedo, key: "Y" },
      )}
      ${button(
        "New game",
        alone(() => table.restart()),
        { text: "New" },
      )}`;
  return html`<div class="scores" part="legend">
    <dl class="stats">
      ${stat(merge === "any" ? "Total" : "Score", formatBigInteger(score))}
      ${table.replay ? stat("Move", formatInteger(moves)) : stat("Best", formatBigInteger(best))}
      ${
        preview
          ? html`<div class="stat">
              <dt>Next</dt>
              <dd>${chip(preview)}</dd>
            </div>`
          : nothing
      }
    </dl>
    ${history}
  </div>`;
}

/** A direction's button, which also shows what the player thinks of it. */
function directionButton(table: Table, helper: Helper, [direction, index]: [Direction, number]): TemplateResult {
  const { advice } = helper;
  const value = advice?.values[index];
  const values = advice?.values.filter((value) => value !== undefined) ?? [];
  const [worst, best] = [Math.min(...values), Math.max(...values)];
  const share = value === undefined ? 0 : 0.2 + 0.8 * (best > worst ? (value - worst) / (best - worst) : 1);
  // As a share of the best move's value, rounded down so that only the best reads 100%.
  const rating = advice && (value === undefined ? "–" : `${best > 0 ? Math.floor(1000 * (value / best)) / 10 : 0}%`);
  const verdict = rating ? `: ${value === undefined ? "moves nothing" : `worth ${rating} of the best move`}` : "";
  return html`<button
    class="direction"
    aria-label="Slide ${direction}${verdict}"
    aria-pressed=${advice?.best === direction ? "true" : nothing}
    @click=${() => helper.takeOver(() => table.slide(direction))}
  >
    ${icon(direction)}<small>${rating}</small><i ${styled({ width: `${100 * share}%` })}></i>
  </button>`;
}

export function actionBar(table: Table, helper: Helper): TemplateResult {
  const { status, replay } = table;
  if (replay) return html`${transport(replay)} ${scrubber(replay)}`;
  const isAvailable = !status.isOver;
  if (status.merge !== "any") {
    return html`<div class="directions">${DIRECTIONS.map((entry) => directionButton(table, helper, entry))}</div>
      ${button("Hint", () => helper.hint(), { isAvailable, key: "H" })}
      ${button("Auto", () => helper.toggle("autoplay"), { isAvailable, isPressed: helper.activity === "autoplay" })}`;
  }
  return html`${button(`Add ${status.leastTile}`, () => helper.takeOver(() => table.act((game) => game.add())), { isAvailable: status.canAdd, key: "N" })}
    ${button("Merge", () => helper.takeOver(() => table.act((game) => game.merge())), { isAvailable: status.canMerge, isPrimary: status.canMerge, key: "Enter" })}
    <span class="spacer"></span>
    ${button("Greedy", () => helper.toggle("greedy"), { isPressed: helper.activity === "greedy" })}
    ${button("To the end", () => helper.toggle("fast"), { isPressed: helper.activity === "fast" })}`;
}

/** One line on what to do next. */
export function prompt({ status, replay, isUnsaved }: Table, { advice, activity }: Helper): TemplateResult | string {
  if (replay) return "A replay. Your own game is safe.";
  if (isUnsaved) return "These moves cannot be saved, so a reload will lose them.";
  if (status.merge === "any") return abstractPrompt(status);
  if (status.isOver) return "Nothing can slide. Undo, or play again.";
  if (advice?.best && !activity) return `Best is ${advice.best}. The others show their worth beside it.`;
  return html`<span class="for-mouse idle">Click the board, then use the arrow keys.</span>
    <span class="for-mouse engaged">Tiles merge when their sum is a tile.</span>
    <span class="for-touch idle">Tap the board, then swipe.</span>
    <span class="for-touch engaged">Swipe to slide.</span> Can you make ${status.goal}?`;
}

function abstractPrompt({ isOver, total, maximum, isMaximumExact, chosen, chosenSum, canMerge }: TilesStatus): string {
  if (isOver)
    return `Jammed at ${formatBigInteger(total)}${total === maximum ? ": no play gets further." : ", short of the maximum."}`;
  if (total === maximum && !isMaximumExact) return "The game goes on, but where it jams is not known.";
  if (chosen.length > 1)
    return `These make ${formatBigInteger(chosenSum)}, which is ${canMerge ? "a tile" : "not a tile"}.`;
  return "Add tiles, and choose any whose sum is a tile.";
}

export function ending(table: Table, refocus: () => void): TemplateResult | typeof nothing {
  const { isOver, isWon, goal, score, merge } = table.status;
  if (table.replay || merge === "any" || (!isOver && (!isWon || table.isPlayingOn))) return nothing;
  const carryOn = (): void => {
    table.isPlayingOn = true;
    if (isOver) table.restart();
    refocus();
  };
  return html`<div class="ending" role="status">
    <strong>${isOver ? "No moves left" : `You made ${goal}!`}</strong>
    <span>${formatInteger(score)} points</span>
    ${button(isOver ? "Play again" : "Keep playing", carryOn, { isPrimary: true })}
  </div>`;
}

/** The board as a table, and each move in words. */
export function forScreenReaders(
  { board, news, score, preview, chosen }: TilesStatus,
  cursor: number | undefined,
  isQuiet: boolean,
): TemplateResult {
  const cell = (value: string): string => (value === "0" ? "blank" : value);
  const columns = board[0]?.length ?? 1;
  const spoken =
    cursor === undefined
      ? `${news}Score ${score}. ${preview ? `Next ${preview.text}. ` : ""}${board.map((row) => row.map(cell).join(" ")).join(". ")}`
      : `${news}Row ${Math.floor(cursor / columns) + 1}, column ${(cursor % columns) + 1}: ${cell(board.flat()[cursor] ?? "0")}${chosen.includes(cursor) ? ", chosen" : ""}`;
  return html`<div class="unseen">
    <p class="spoken" role="status">${isQuiet ? nothing : spoken}</p>
    <table aria-label="Board">
      ${board.map(
        (row) =>
          html`<tr>
            ${row.map((value) => html`<td>${cell(value)}</td>`)}
          </tr>`,
      )}
    </table>
  </div>`;
}
