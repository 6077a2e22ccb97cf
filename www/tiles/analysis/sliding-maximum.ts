import type { LongestGame } from "#player";
import type { GameStatus } from "#tiles";
import { html, type TemplateResult } from "lit-html";
import { button } from "../../ui/controls";
import { formatBigInteger } from "../../ui/format";
import type { Figure } from "../figure";
import type { SlidingTotals } from "./contracts";
import { QUICK_CELLS, SolverJob } from "./solver-job";
import { runPlayer } from "./workers";

export class SlidingMaximum implements SlidingTotals {
  readonly #figure: Figure;
  readonly #jobs = new Map<string, SolverJob<LongestGame>>();

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  prepare(status: GameStatus, size: string, cells: number): void {
    if (cells <= QUICK_CELLS && !this.#jobs.has(keyOf(status, size))) this.#start(status, size, false);
  }

  dispose(): void {
    for (const job of this.#jobs.values()) job.cancel();
  }

  template(status: GameStatus, size: string, bound: bigint): TemplateResult {
    const [job, board] = [this.#jobs.get(keyOf(status, size)), size.replace("x", "\u00a0×\u00a0")];
    const offer = html`<span>How far does real sliding get on ${board}?</span>
      ${button("Work it out", () => this.#start(status, size, true))}`;
    if (!job?.value) return html`<div class="sliding">${job?.status(offer) ?? offer}</div>`;
    const { total, text } = job.value;
    const [reached, theorem] = [BigInt(total), formatBigInteger(String(bound))];
    const comparison =
      reached === bound
        ? "which meets the theorem's bound"
        : reached < bound
          ? `short of the theorem's ${theorem}`
          : `past the theorem's ${theorem}, since some new tiles are larger`;
    return html`<div class="sliding">
      <p role="status">Sliding on ${board} can reach <strong>${formatBigInteger(total)}</strong>, ${comparison}.</p>
      ${button("Replay a game that reaches it", () => this.#figure.startReplay(text), { text: "Replay" })}
    </div>`;
  }

  #start(status: GameStatus, size: string, isRequested: boolean): void {
    const setup = { game: status.game, merge: status.merge, size };
    const job = new SolverJob<LongestGame>(
      this.#figure,
      (signal, bytes, onProgress) => runPlayer(signal, "longestGame", setup, bytes, onProgress),
      isRequested,
    );
    this.#jobs.set(keyOf(status, size), job);
    this.#figure.renderControls();
  }
}

function keyOf({ game, merge }: GameStatus, size: string): string {
  return [game, merge, size].join("~");
}
