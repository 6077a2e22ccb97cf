import type { Advice } from "#tiles";
import { runJob } from "./module";
import type { Table } from "./table";

const HINT_MS = 150;
const AUTOPLAY_MS = 30;
/** Slow enough for each slide to be seen. */
const MOVE_MS = 130;
const GREEDY_MOVE_MS = 380;
const FAST_FORWARD_MS = 4000;

export type Activity = "autoplay" | "greedy" | "fast";

/** Gives hints and plays for the reader. It moves only on frames, so it rests while the figure is off screen. */
export class Helper {
  /** For the position on the board. */
  advice: Advice | undefined;
  activity: Activity | undefined;
  readonly #table: Table;
  readonly #runTask: (work: () => Promise<void>) => void;
  readonly #refresh: () => void;
  #thinking: AbortController | undefined;
  #startedAt: number | undefined;
  #movedAt = 0;

  constructor(table: Table, runTask: (work: () => Promise<void>) => void, refresh: () => void) {
    this.#table = table;
    this.#runTask = runTask;
    this.#refresh = refresh;
  }

  hint(milliseconds = HINT_MS): void {
    const question = this.#table.scene.question();
    if (!question || this.#thinking) return;
    const thinking = (this.#thinking = new AbortController());
    this.#runTask(async () => {
      try {
        this.advice = await runJob(thinking.signal, "adviseMove", question, milliseconds);
      } catch (error) {
        if (!thinking.signal.aborted) this.activity = undefined;
        throw error;
      } finally {
        if (this.#thinking === thinking) this.#thinking = undefined;
        this.#refresh();
      }
    });
  }

  /** Call when the position changes. */
  forget(): void {
    this.#thinking?.abort();
    this.#thinking = this.advice = undefined;
  }

  toggle(activity: Activity): void {
    this.activity = this.activity === activity ? undefined : activity;
    this.#startedAt = undefined;
    this.#refresh();
  }

  /** Stops playing, to let the reader make a move of their own. */
  takeOver(act: () => unknown): void {
    this.activity = undefined;
    act();
    this.#refresh();
  }

  /** Call once a frame. */
  tick(now: number): void {
    const { activity } = this;
    const pause = { autoplay: MOVE_MS, greedy: GREEDY_MOVE_MS, fast: 0 };
    if (!activity) return;
    if (activity === "autoplay" && !this.advice) this.hint(AUTOPLAY_MS);
    else if (now - this.#movedAt >= pause[activity]) this.#move(now);
  }

  #move(now: number): void {
    const { activity, advice } = this;
    const share = activity === "fast" ? Math.min(1, (now - (this.#startedAt ??= now)) / FAST_FORWARD_MS) : 0;
    this.#movedAt = now;
    const isMade = this.#table.act((game) =>
      activity === "autoplay" ? advice?.best !== undefined && game.slide(advice.best) : game.playGreedily(share),
    );
    if (isMade) return;
    this.activity = undefined;
    this.#refresh();
  }
}
