/** A frame that comes later than this, as after scrolling away, does not make up for the lost time. */
const LONGEST_TICK_MS = 500;

/** A position in a run of steps, and its movement through time. */
export class Playback {
  /** Steps a second. */
  speed = 1;
  readonly #onChange: () => void;
  #length = 0;
  #position = 0;
  #direction: -1 | 0 | 1 = 0;
  #lastTick: number | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get length(): number {
    return this.#length;
  }

  /** Steps done. */
  get step(): number {
    return Math.floor(this.#position);
  }

  /** How far the next step has got, from 0 to 1. */
  get phase(): number {
    return this.#position - this.step;
  }

  get isPlaying(): boolean {
    return this.#direction !== 0;
  }

  reset(length: number): void {
    this.#length = length;
    this.#position = 0;
    this.#direction = 0;
  }

  seek(step: number): void {
    if (Number.isNaN(step)) throw new Error(`a step must be a number from 0 to ${this.#length}`);
    this.#position = this.#clamp(Math.floor(step));
    this.#onChange();
  }

  /** Pauses, then seeks. */
  jumpTo(step: number): void {
    this.#direction = 0;
    this.seek(step);
  }

  /** Starts again from the other end if it is already at this one. */
  play(direction: -1 | 1 = 1): void {
    const [start, end] = direction > 0 ? [0, this.#length] : [this.#length, 0];
    if (this.#position === end) this.#position = start;
    this.#direction = direction;
    this.#lastTick = undefined;
    this.#onChange();
  }

  pause(): void {
    this.jumpTo(this.step);
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  /** Call once a frame. */
  tick(now: number): void {
    if (!this.isPlaying) return;
    const elapsed = Math.max(0, Math.min(now - (this.#lastTick ?? now), LONGEST_TICK_MS));
    const before = this.step;
    this.#lastTick = now;
    this.#position = this.#clamp(this.#position + (this.#direction * this.speed * elapsed) / 1000);
    const hasEnded = this.#position === (this.#direction > 0 ? this.#length : 0);
    if (hasEnded) this.#direction = 0;
    if (hasEnded || this.step !== before) this.#onChange();
  }

  #clamp(position: number): number {
    return Math.max(0, Math.min(this.#length, position));
  }
}
