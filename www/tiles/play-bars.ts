// The controls around the board.
import type { GameStatus } from "#tiles";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, iconButton, stat } from "../ui/controls";
import { formatBigInteger, formatInteger } from "../ui/format";
import { icon } from "../ui/icons";
import { styled } from "../ui/swatch";
import { scrubber, transport } from "../ui/timeline";
import type { Autoplayer } from "./autoplayer";
import { chip } from "./chips";
import type { Session } from "./session";
import type { Direction } from "./swipes";

/** In the order of their buttons. */
const DIRECTIONS: Direction[] = ["left", "up", "down", "right"];

export function scoreBar(session: Session, autoplayer: Autoplayer, leaveReplay: () => void): TemplateResult {
  const { score, best, preview, canUndo, canRedo, moves, isAbstract } = session.status;
  const undo = (): void => autoplayer.interrupt(() => session.undo());
  const redo = (): void => autoplayer.interrupt(() => session.redo());
  const restart = (): void => autoplayer.interrupt(() => session.restart());
  const history = session.replay
    ? button("Back to my game", leaveReplay)
    : html`${iconButton("undo", "Undo", undo, { isAvailable: canUndo, key: "Z" })}
      ${iconButton("redo", "Redo", redo, { isAvailable: canRedo, key: "Y" })}
      ${button("New game", restart, { text: "New" })}`;
  return html`<div class="scores" part="legend">
    <dl class="stats">
      ${stat(isAbstract ? "Total" : "Score", formatBigInteger(score))}
      ${session.replay ? stat("Move", formatInteger(moves)) : stat("Best", formatBigInteger(best))}
      ${
        preview
          ? html`<div class="stat">
              <dt>Next</dt>
              <dd>${chip(preview, session.status)}</dd>
            </div>`
          : nothing
      }
    </dl>
    ${history}
  </div>`;
}

/** After a hint, the button also shows the move's value. */
function directionButton(session: Session, autoplayer: Autoplayer, direction: Direction): TemplateResult {
  const { evaluation } = autoplayer;
  const value = evaluation?.values[direction];
  const values = DIRECTIONS.flatMap((other) => evaluation?.values[other] ?? []);
  const [worst, best] = [Math.min(...values), Math.max(...values)];
  const barWidth = value === undefined ? 0 : 0.2 + 0.8 * (best > worst ? (value - worst) / (best - worst) : 1);
  // As a share of the best move's value, rounded down so that only the best reads 100%.
  const rating =
    evaluation && (value === undefined ? "–" : `${best > 0 ? Math.floor(1000 * (value / best)) / 10 : 0}%`);
  const spokenRating = rating ? `: ${value === undefined ? "moves nothing" : `worth ${rating} of the best move`}` : "";
  return html`<button
    class="direction"
    aria-label="Slide ${direction}${spokenRating}"
    aria-pressed=${evaluation?.best === direction ? "true" : nothing}
    @click=${() => autoplayer.interrupt(() => session.slide(direction))}
  >
    ${icon(direction)}<small>${rating}</small><i ${styled({ width: `${100 * barWidth}%` })}></i>
  </button>`;
}

export function actionBar(session: Session, autoplayer: Autoplayer): TemplateResult {
  const { status, replay } = session;
  if (replay) return html`${transport(replay)} ${scrubber(replay)}`;
  const isAvailable = !status.isOver;
  if (!status.isAbstract) {
    return html`<div class="directions">
        ${DIRECTIONS.map((direction) => directionButton(session, autoplayer, direction))}
      </div>
      ${button("Hint", () => autoplayer.hint(), { isAvailable, key: "H" })}
      ${button("Auto", () => autoplayer.toggle("expectimax"), { isAvailable, isPressed: autoplayer.strategy === "expectimax" })}`;
  }
  return html`${button(`Add ${status.unit}`, () => autoplayer.interrupt(() => session.add()), { isAvailable: status.canAdd, key: "N" })}
    ${button("Merge", () => autoplayer.interrupt(() => session.merge()), { isAvailable: status.canMerge, isPrimary: status.canMerge, key: "Enter" })}
    <span class="spacer"></span>
    ${button("Greedy", () => autoplayer.toggle("greedy"), { isPressed: autoplayer.strategy === "greedy" })}
    ${button("To the end", () => autoplayer.toggle("fastForward"), { isPressed: autoplayer.strategy === "fastForward" })}`;
}

/** One line on what to do next. */
export function prompt(
  { status, replay, isUnsaved }: Session,
  { evaluation, strategy }: Autoplayer,
): TemplateResult | string {
  if (replay) return "A replay. Your own game is safe.";
  if (isUnsaved) return "These moves cannot be saved, so a reload will lose them.";
  if (status.isAbstract) return abstractPrompt(status);
  if (status.isOver) return "Nothing can slide. Undo, or play again.";
  if (evaluation?.best && !strategy) return `Best is ${evaluation.best}. The others show their worth beside it.`;
  return html`<span class="for-mouse unfocused">Click the board, then use the arrow keys.</span>
    <span class="for-mouse focused">Tiles merge when their sum is a tile.</span>
    <span class="for-touch unfocused">Tap the board, then swipe.</span>
    <span class="for-touch focused">Swipe to slide.</span> Can you make ${status.goal}?`;
}

function abstractPrompt({
  isOver,
  total,
  maximum,
  isMaximumExact,
  selected,
  selectedSum,
  canMerge,
}: GameStatus): string {
  if (isOver)
    return `Jammed at ${formatBigInteger(total)}${total === maximum ? ": no play gets further." : ", short of the maximum."}`;
  if (total === maximum && !isMaximumExact) return "The game goes on, but where it jams is not known.";
  if (selected.length > 1)
    return `These make ${formatBigInteger(selectedSum)}, which is ${canMerge ? "a tile" : "not a tile"}.`;
  return "Add tiles, and choose any whose sum is a tile.";
}

/** Covers the board after a win or when no move is left. `onDismiss` is called after its button has acted. */
export function endOverlay(session: Session, onDismiss: () => void): TemplateResult | typeof nothing {
  const { isOver, isWon, goal, score, isAbstract } = session.status;
  if (session.replay || isAbstract || (!isOver && (!isWon || session.isWinDismissed))) return nothing;
  const dismiss = (): void => {
    session.isWinDismissed = true;
    if (isOver) session.restart();
    onDismiss();
  };
  return html`<div class="end-overlay" role="status">
    <strong>${isOver ? "No moves left" : `You made ${goal}!`}</strong>
    <span>${formatInteger(score)} points</span>
    ${button(isOver ? "Play again" : "Keep playing", dismiss, { isPrimary: true })}
  </div>`;
}
