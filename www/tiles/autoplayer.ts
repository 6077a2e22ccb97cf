import type { Hint } from "#player";
import type { Figure } from "./figure";
import type { Session } from "./session";

const HINT_SEARCH_MS = 150;
const AUTOPLAY_SEARCH_MS = 30;
const FAST_FORWARD_MS = 4000;

/** Expectimax plays a sliding game, to its end where that is quick. The other two play the abstract game. */
export type Strategy = "expectimax" | "greedy" | "fastForward";

/** The least time between two moves, so that each can be seen. */
const PAUSE_MS: Record<Strategy, number> = { expectimax: 130, greedy: 380, fastForward: 0 };

/** Gives hints, and plays for the reader. It moves only in `tick`, so it pauses while the figure is off screen. */
export class Autoplayer {
  /** The hint for the current position, once there is one. */
  evaluation: Hint | undefined;
  readonly #session: Session;
  readonly #figure: Figure;
  #strategy: Strategy | undefined;
  #search: AbortController | undefined;
  #askedFor: AbortController | undefined;
  #startedAt: number | undefined;
  #movedAt = 0;

  constructor(session: Session, figure: Figure) {
    this.#session = session;
    this.#figure = figure;
  }

  /** `undefined` while it is not playing. */
  get strategy(): Strategy | undefined {
    return this.#strategy;
  }

  /** Whether the reader is waiting for a hint. The first may need a download. */
  get isAsked(): boolean {
    return this.#search !== undefined && this.#search === this.#askedFor;
  }

  /** A fresh hint, at the reader's request. */
  ask(): void {
    this.clearHint();
    this.hint();
    this.#askedFor = this.#search;
    this.#figure.renderControls();
  }

  /** Starts a search for `evaluation`, unless one is running. */
  hint(milliseconds = HINT_SEARCH_MS): void {
    const input = this.#session.shownGame.searchInput();
    if (!input || this.#search) return;
    const search = (this.#search = new AbortController());
    void this.#figure.runTask(async () => {
      try {
        const analysis = await this.#figure.analysis();
        search.signal.throwIfAborted();
        this.evaluation = await analysis.rate(search.signal, this.#session.status, input, milliseconds);
      } catch (error) {
        if (!search.signal.aborted) this.stop();
        throw error;
      } finally {
        if (this.#search === search) this.#search = undefined;
        this.#figure.refresh();
      }
    });
  }

  /** Also cancels a running search. Call when the position changes. */
  clearHint(): void {
    this.#search?.abort();
    this.#search = this.evaluation = undefined;
  }

  toggle(strategy: Strategy): void {
    this.#strategy = this.#strategy === strategy ? undefined : strategy;
    this.#startedAt = undefined;
    this.#figure.refresh();
  }

  stop(): void {
    this.#strategy = undefined;
  }

  /** Stops playing and runs `action`, which is the reader's own. */
  interrupt(action: () => unknown): void {
    this.stop();
    action();
    this.#figure.refresh();
  }

  /** Makes a move if one is due. Call once a frame. */
  tick(now: number): void {
    const strategy = this.#strategy;
    if (!strategy) return;
    if (strategy === "expectimax" && !this.evaluation) {
      this.hint(AUTOPLAY_SEARCH_MS);
    } else if (now - this.#movedAt >= PAUSE_MS[strategy] / this.#figure.tempo.pace) {
      this.#movedAt = now;
      if (this.#move(strategy, now)) return;
      this.stop();
      this.#figure.refresh();
    }
  }

  /** Returns false if there is no move left. */
  #move(strategy: Strategy, now: number): boolean {
    if (strategy === "expectimax") {
      const best = this.evaluation?.moves[0]?.direction;
      return this.#session.play((game) => best !== undefined && game.slide(best));
    }
    this.#startedAt ??= now;
    const elapsed = (now - this.#startedAt) * this.#figure.tempo.pace;
    const progress = strategy === "fastForward" ? Math.min(1, elapsed / FAST_FORWARD_MS) : 0;
    return this.#session.play((game) => game.playGreedily(progress));
  }
}
