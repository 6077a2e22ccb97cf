import type { Step } from "../attributes/table";
import { prefersMotion } from "../support/motion";

/** The most that one frame advances by, so that playback does not leap after a time off screen. */
const MAX_TICK_MS = 500;

/** A loop rests this long on its last step, and longer at a slow pace. */
const LOOP_REST_MS = 1000;
/** The longest that `glideTo` takes at the usual pace. */
const MAX_GLIDE_MS = 1200;

type Direction = -1 | 1;

/** What the `speed` and `loop` attributes ask for. All of a figure's timelines share one. */
export interface Tempo {
  /** A multiple of the usual speed. */
  pace: number;
  loops: boolean;
}

/** A position on a timeline of steps, which can be played, stepped and sought. */
export class Playback {
  /** Steps a second, at the usual pace. */
  speed = 1;
  /** How long a single step is animated for. */
  singleStepMs: number;
  readonly tempo: Tempo;
  readonly #onChange: () => void;
  #length = 0;
  #position = 0;
  #direction: Direction | undefined;
  /** Where a single step is heading. `step` reports it at once, while `position` catches up. */
  #goal: number | undefined;
  /** A move to a step, through all those between, which does not count as playing. */
  #glide: { goal: number; speed: number } | undefined;
  /** While playing, what it waits for before it starts. */
  #hold: Promise<void> | undefined;
  #mayLoop = true;
  #restedMs = 0;
  #lastTick: number | undefined;

  constructor(tempo: Tempo, onChange: () => void, singleStepMs = 0) {
    this.tempo = tempo;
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
    return (this.#direction ?? this.#goal ?? this.#glide) !== undefined && !this.#hold;
  }

  /** Pauses at `step` of a new timeline, without calling `onChange`. */
  reset(length: number, step = 0): void {
    this.#length = length;
    this.#position = this.#clamp(step);
    this.#direction = this.#goal = this.#glide = this.#hold = undefined;
    this.#restedMs = 0;
  }

  /** The whole step that a number or a share stands for. */
  resolve(step: Step): number {
    const isShare = typeof step === "string" && step.endsWith("%");
    const whole = isShare ? Math.round((this.#length * parseFloat(step)) / 100) : Math.floor(step as number);
    if (Number.isNaN(whole)) throw new Error(`a step must be a number from 0 to ${this.#length}`);
    return this.#clamp(whole);
  }

  seek(step: Step): void {
    this.#position = this.resolve(step);
    this.#goal = this.#glide = undefined;
    this.#onChange();
  }

  /** Pauses, then seeks. */
  jumpTo(step: Step): void {
    this.#direction = this.#hold = undefined;
    this.seek(step);
  }

  /** Like `jumpTo`, but runs quickly through the steps on the way. */
  glideTo(step: Step): void {
    const goal = this.resolve(step);
    const speed = Math.max(this.speed, (1000 * Math.abs(goal - this.#position)) / MAX_GLIDE_MS);
    this.reset(this.#length, this.#position);
    this.#glide = { goal, speed };
    this.#lastTick = undefined;
    this.#onChange();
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
  play(direction: Direction = 1, { mayLoop = true } = {}): void {
    const [start, end] = direction > 0 ? [0, this.#length] : [this.#length, 0];
    this.reset(this.#length, this.step === end && this.#direction === undefined ? start : this.#position);
    this.#direction = direction;
    this.#mayLoop = mayLoop;
    this.#lastTick = undefined;
    this.#onChange();
  }

  /** Counts as playing at once, but stands still until `start` resolves or something else plays it. */
  async playAfter(start: Promise<void>): Promise<void> {
    this.play();
    await (this.#hold = start);
    if (this.#hold === start) this.#hold = undefined;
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
    const [before, { pace, loops }] = [this.step, this.tempo];
    const goal = this.#goal ?? this.#glide?.goal ?? (this.#direction === 1 ? this.#length : 0);
    const speed = this.#goal === undefined ? (this.#glide?.speed ?? this.speed) : 1000 / this.singleStepMs;
    const stride = (elapsed * speed * pace) / 1000;
    this.#lastTick = Math.max(now, this.#lastTick ?? now);
    if (Math.abs(goal - this.#position) > stride) {
      this.#position += Math.sign(goal - this.#position) * stride;
      if (this.step !== before) this.#onChange();
    } else if (this.#direction && loops && this.#mayLoop && this.#length > 0) {
      this.#restedMs = this.#position === goal ? this.#restedMs + elapsed : 0;
      this.#position = this.#restedMs < LOOP_REST_MS * Math.max(1, 0.6 / pace) ? goal : this.#length - goal;
      if (this.step !== before) this.#onChange();
    } else {
      const wasSingleStep = this.#goal !== undefined;
      this.reset(this.#length, goal);
      if (!wasSingleStep) this.#onChange();
    }
  }

  #clamp(position: number): number {
    return Math.max(0, Math.min(this.#length, position));
  }
}
