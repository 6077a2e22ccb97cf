import { prefersMotion } from "../support/motion";

/** The most that one frame advances by, so that playback does not leap after a time off screen. */
const MAX_TICK_MS = 500;

type Direction = -1 | 1;

/** A position on a timeline of steps, which can be played, stepped and sought. */
export class Playback {
  /** Steps a second. */
  speed = 1;
  /** How long a single step is animated for. */
  singleStepMs: number;
  readonly #onChange: () => void;
  #length = 0;
  #position = 0;
  #direction: Direction | undefined;
  /** Where a single step is heading. `step` reports it at once, while `position` catches up. */
  #goal: number | undefined;
  #lastTick: number | undefined;

  constructor(onChange: () => void, singleStepMs = 0) {
    this.#onChange = onChange;
    this.singleStepMs = singleStepMs;
  }

  get length(): number {
    return this.#length;
  }

  /** Steps done. */
  get step(): number {
    return this.#goal ?? Math.floor(this.#position);
  }

  /** What to draw: steps done, with a fraction for the one under way. */
  get position(): number {
    return this.#position;
  }

  /** `undefined` while paused. */
  get direction(): Direction | undefined {
    return this.#direction;
  }

  get isMoving(): boolean {
    return this.#direction !== undefined || this.#goal !== undefined;
  }

  /** Pauses at `step` of a new timeline, without calling `onChange`. */
  reset(length: number, step = 0): void {
    this.#length = length;
    this.#position = this.#clamp(step);
    this.#direction = this.#goal = undefined;
  }

  seek(step: number): void {
    if (Number.isNaN(Math.floor(step))) throw new Error(`a step must be a number from 0 to ${this.#length}`);
    this.#position = this.#clamp(Math.floor(step));
    this.#goal = undefined;
    this.#onChange();
  }

  /** Pauses, then seeks. */
  jumpTo(step: number): void {
    this.#direction = undefined;
    this.seek(step);
  }

  /** Pauses anywhere, even between two steps. */
  pauseAt(position: number): void {
    this.reset(this.#length, position);
    this.#onChange();
  }

  stepOnce(direction: Direction): void {
    const goal = this.#clamp(this.step + direction);
    const isAnimated = this.singleStepMs > 0 && prefersMotion();
    this.reset(this.#length, isAnimated ? this.step : goal);
    this.#goal = isAnimated ? goal : undefined;
    this.#lastTick = undefined;
    this.#onChange();
  }

  /** Starts again from the other end if it is already at this one. */
  play(direction: Direction = 1): void {
    const [start, end] = direction > 0 ? [0, this.#length] : [this.#length, 0];
    this.reset(this.#length, this.step === end && this.#direction === undefined ? start : this.#position);
    this.#direction = direction;
    this.#lastTick = undefined;
    this.#onChange();
  }

  pause(): void {
    this.jumpTo(this.step);
  }

  toggle(direction: Direction): void {
    if (this.#direction === direction) this.pause();
    else this.play(direction);
  }

  /** Call once a frame. */
  tick(now: number): void {
    if (!this.isMoving) return;
    const elapsed = Math.max(0, Math.min(now - (this.#lastTick ?? now), MAX_TICK_MS));
    const before = this.step;
    const goal = this.#goal ?? (this.#direction === 1 ? this.#length : 0);
    const stride = elapsed * (this.#goal === undefined ? this.speed / 1000 : 1 / this.singleStepMs);
    this.#lastTick = Math.max(now, this.#lastTick ?? now);
    if (Math.abs(goal - this.#position) <= stride) {
      const wasPlaying = this.#direction !== undefined;
      this.reset(this.#length, goal);
      if (wasPlaying) this.#onChange();
    } else {
      this.#position += Math.sign(goal - this.#position) * stride;
      if (this.step !== before) this.#onChange();
    }
  }

  #clamp(position: number): number {
    return Math.max(0, Math.min(this.#length, position));
  }
}
