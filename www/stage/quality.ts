import type { Detail } from "../wasm/bindings";

export interface Level {
  detail: Detail;
  /** Of the canvas's own resolution. */
  scale: number;
}

/** From the best down. A level is given up after frames that take longer than its `slowMs`. */
const LEVELS = [
  { detail: "full", scale: 1, slowMs: 28 },
  { detail: "draft", scale: 1, slowMs: 45 },
  { detail: "draft", scale: 0.7, slowMs: 45 },
  { detail: "draft", scale: 0.5, slowMs: Infinity },
] as const;

const FAST_MS = 20;
/** One slow frame may only be a shader compiling, or other work on the page. */
const SLOW_FRAMES = 2;
const FIRST_FAST_FRAMES = 6;
/** Each time that a level proves too slow, it takes this many times more fast frames to try it again. */
const BACKOFF = 6;

/** Chooses how well to draw a changing picture, from the times that its frames have taken. */
export class Quality {
  /** A draft comes first, since it is on screen soonest. */
  #index = 1;
  #slowFrames = 0;
  #fastFrames = 0;
  readonly #failures = LEVELS.map(() => 0);

  get level(): Level & { slowMs: number } {
    return LEVELS[this.#index] ?? LEVELS[1];
  }

  /** `ms` is the time from a frame that was drawn to the next frame. */
  measure(ms: number): void {
    this.#slowFrames = ms > this.level.slowMs ? this.#slowFrames + 1 : 0;
    this.#fastFrames = ms > 0 && ms < FAST_MS ? this.#fastFrames + 1 : 0;
    const failuresAbove = this.#failures[this.#index - 1] ?? Infinity;
    if (this.#slowFrames >= SLOW_FRAMES) {
      this.#failures[this.#index] = (this.#failures[this.#index] ?? 0) + 1;
      this.#moveBy(1);
    } else if (this.#fastFrames >= FIRST_FAST_FRAMES * BACKOFF ** failuresAbove) {
      this.#moveBy(-1);
    }
  }

  #moveBy(levels: number): void {
    this.#index += levels;
    this.#slowFrames = this.#fastFrames = 0;
  }
}
