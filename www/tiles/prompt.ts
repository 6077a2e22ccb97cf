// The one line under the board that says what to do next.
import type { GameStatus } from "#tiles";
import { html, type TemplateResult } from "lit-html";
import { formatBigInteger } from "../ui/format";
import type { Autoplayer } from "./autoplayer";
import { keyTo } from "./ratings";
import type { Session } from "./session";

export function prompt(
  { status, replay, isScripted, isUnsaved }: Session,
  { evaluation, strategy, isAsked }: Autoplayer,
): TemplateResult | string {
  if (replay) return isScripted ? "Press play to see the moves." : "A replay. Your own game is safe.";
  if (status.isOver && !status.isAbstract) return html`<b>No moves left.</b> Undo, or start a new game.`;
  if (isUnsaved) return "These moves cannot be saved, so a reload will lose them.";
  if (status.isAbstract)
    return strategy ? "Greedy play: add the least tile, and merge all that it can." : abstractPrompt(status);
  if (strategy) return "The computer is playing. Make a move to take over.";
  if (isAsked) return "Working out a hint…";
  if (evaluation?.moves[0]) return html`<b>Slide ${evaluation.moves[0].direction}.</b> ${keyTo(evaluation)}`;
  if (status.isGoalCeiling && !status.opening)
    return status.merge === "pair"
      ? `Pairs make no tile past ${status.goal}. Try whole runs, under Options.`
      : `Rows this short make no tile past ${status.goal}.`;
  if (status.isWon && !status.opening) return html`<b>You made ${status.goal}!</b> How far can you go?`;
  const rule = status.preview ? "1 merges with 2, and the rest with twins." : "Tiles merge when their sum is a tile.";
  return html`<span class="for-mouse unfocused">Click the board, then use the arrow keys.</span>
    <span class="for-touch unfocused">Tap the board, then swipe.</span>
    <span class="focused">${rule}</span>
    <span ?hidden=${(status.opening ?? status.spawn) !== undefined}>Can you make ${status.goal}?</span>`;
}

function abstractPrompt({
  isOver,
  total,
  maximum,
  isPastKnownPlay,
  selected,
  selectedSum,
  canMerge,
}: GameStatus): string {
  if (isOver)
    return `Jammed at ${formatBigInteger(total)}${total === maximum ? ": no play gets further." : ", short of the maximum."}`;
  if (isPastKnownPlay && selected.length < 2) return "The game goes on, but where it jams is not known.";
  if (selected.length > 1)
    return `These make ${formatBigInteger(selectedSum)}, which is ${canMerge ? "a tile" : "not a tile"}.`;
  return "Add tiles, and choose any whose sum is a tile.";
}
