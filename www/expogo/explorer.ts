import { ExpogoScene, solve, type Escort, type ExpogoLook, type Pattern, type Progress, type Solution } from "#expogo";
import type { ExpogoAttributes } from "../attributes/expogo";
import type { Parsed, StateValues } from "../attributes/table";
import { prefersMotion } from "../support/motion";
import { Playback } from "../ui/playback";

export type Mode = Parsed<ExpogoAttributes["mode"]>;

/** How a target arrives: with hops and a camera glide, all at once, or under the reader's hand. */
export type Arrival = "animated" | "instant" | "dragged";

const COMPASS_LETTERS = "NESW";
const HOP_MS = 380;
const LONGEST_RUN_MS = 2400;
/** With more jumps than this, the first is too small to see beside the last. */
const JUMPS_IN_ONE_VIEW = 4;
const FOLLOWED_HOP_MS = 650;
/** A lesson's step has more to show than a hop. */
const LESSON_MS: Partial<Record<Mode, number>> = { halving: 2000, bits: 1300 };

/** The target, the way of looking at it, and how far along its jumps the reader is. */
export class Explorer {
  readonly scene = new ExpogoScene();
  readonly camera = ExpogoScene.camera();
  readonly playback: Playback;
  mode: Mode = "path";
  pattern: Pattern | undefined;
  isFollowing = false;
  solution: Solution | undefined;
  isDrawn = true;
  /** How the reader's own jumps stand. */
  progress: Progress | undefined;
  /** The targets of the paths that stay on the plane. */
  kept: string[] = [];
  /** The hops to a new target are only its way of appearing. */
  isArriving = false;
  readonly #onChange: () => void;
  readonly #home = this.camera.view();
  /** Until then the view is chosen to fit, and a link leaves it out, so that it fits a phone too. */
  #isSteered = false;

  constructor(onChange: () => void, onStep: (isNews: boolean) => void) {
    this.#onChange = onChange;
    this.playback = new Playback(() => {
      const { direction, step, length } = this.playback;
      const isNews = !this.progress && (!this.isArriving || (!direction && step < length));
      this.isArriving &&= direction !== undefined;
      onStep(isNews);
    });
  }

  get state(): StateValues<ExpogoAttributes> {
    const { mode, playback, solution } = this;
    const isPlaying = !this.isArriving && playback.direction !== undefined;
    const isPartway = !this.isArriving && !this.progress && playback.step !== this.#openingStep;
    return {
      target: solution?.target.replace(" ", ""),
      mode,
      map: this.pattern,
      follow: this.isFollowing,
      keep: this.kept.map((target) => target.replace(" ", "")),
      jumps: this.progress?.letters,
      step: isPartway ? playback.step : undefined,
      autoplay: isPlaying,
      camera: this.#isSteered ? this.camera.view() : undefined,
    };
  }

  get isEscorted(): boolean {
    return this.#escort !== undefined;
  }

  get #openingStep(): number {
    return LESSON_MS[this.mode] || this.isFollowing ? 0 : this.playback.length;
  }

  get look(): ExpogoLook {
    return { made: this.playback.position, escort: this.#escort, pattern: this.pattern };
  }

  /** Once the plane has been halved, its cells are no longer the ones that a target names. */
  get isPlain(): boolean {
    return this.mode !== "halving" || this.playback.position === 0;
  }

  get #escort(): Escort | undefined {
    if (this.mode === "halving") return "halving";
    const isFollowing = this.mode === "bits" ? (this.solution?.jumps ?? 0) > JUMPS_IN_ONE_VIEW : this.isFollowing;
    return isFollowing && this.mode !== "try" ? "jumper" : undefined;
  }

  aimAt(target: string, arrival: Arrival): void {
    this.solution = solve(target);
    this.isDrawn = this.scene.setTarget(target, this.mode === "try");
    this.progress = this.scene.progress();
    if (arrival === "dragged") this.isFollowing = false;
    else this.#frame(arrival === "animated");

    const jumps = this.progress ? 0 : (this.solution.jumps ?? 0);
    const isHopping = arrival === "animated" && this.isDrawn && prefersMotion() && !LESSON_MS[this.mode];
    this.playback.reset(jumps, isHopping || LESSON_MS[this.mode] || this.isFollowing ? 0 : jumps);
    this.#pace();
    this.isArriving = isHopping && jumps > 0;
    if (this.isArriving) this.playback.play();
    this.#onChange();
  }

  /** `layOut` makes room for the mode's panel, which the camera must know of before it frames anything. */
  setMode(mode: Mode, layOut: () => void): void {
    const before = this.#escort;
    this.mode = mode;
    layOut();
    if (this.solution) this.aimAt(this.solution.target, "instant");
    else this.#onChange();
    if (before && before !== this.#escort) this.fit(false);
  }

  setPattern(pattern: Pattern | undefined): void {
    this.pattern = pattern;
    this.#onChange();
  }

  toggleFollowing(): void {
    this.isFollowing = !this.isFollowing;
    this.#pace();
    if (this.isFollowing) {
      this.#frame(false);
      this.playback.jumpTo(0);
      if (prefersMotion()) this.playback.play();
    }
    this.#onChange();
  }

  /** Shows everything, from the first angle. */
  fit(isAnimated: boolean): void {
    this.isFollowing = this.#isSteered = false;
    this.scene.fit(this.camera, true, isAnimated && !this.#escort);
    if (this.#escort) this.#frame(false);
    this.#pace();
  }

  /** The view that a new figure would take of all this. */
  reframe(): void {
    this.camera.setView(this.#home);
    if (this.kept.length > 0 && !this.#escort) this.scene.fit(this.camera, true, false);
    else if (this.solution) this.#frame(false);
    this.#isSteered = false;
  }

  /** Call when the reader or the author has moved the camera. */
  steer(): void {
    this.#isSteered = true;
  }

  /** Without a step, goes to where a new figure would start. */
  goTo(step = this.#openingStep): void {
    if (!this.progress) this.playback.jumpTo(step);
  }

  setKept(texts: string[]): void {
    const targets = texts.slice(-ExpogoScene.mostKept()).map((text) => solve(text).target);
    const current = this.solution?.target;
    if (String(targets) === String(this.kept)) return;
    this.clear();
    for (const target of targets) {
      this.scene.setTarget(target, false);
      this.scene.keep();
    }
    this.kept = targets;
    if (current) this.aimAt(current, "instant");
  }

  /** Starts the reader's attempt again with these jumps made. */
  setJumps(letters: string): void {
    if (!/^[NESW]*$/i.test(letters)) throw new Error("use the letters N, E, S and W");
    if (!this.progress || !this.solution || (!letters && !this.progress.letters)) return;
    this.aimAt(this.solution.target, "instant");
    const made = Array.from(letters.toUpperCase()).filter((letter) => this.scene.jump(COMPASS_LETTERS.indexOf(letter)));
    this.playback.reset(made.length, made.length);
    this.#onAttempt();
  }

  visitTarget(): void {
    this.isFollowing = false;
    this.steer();
    this.scene.visitTarget(this.camera, prefersMotion());
  }

  keep(): void {
    this.scene.keep();
    if (this.solution) this.kept = [...this.kept, this.solution.target].slice(-ExpogoScene.mostKept());
    this.#forgetTarget();
  }

  clear(): void {
    this.scene.clear();
    this.kept = [];
    this.#forgetTarget();
  }

  /** Directions are numbered clockwise from north. */
  jump(direction: number): void {
    if (!this.scene.jump(direction)) return;
    this.playback.reset(this.playback.length + 1, this.playback.length);
    this.playback.stepOnce(1);
    this.#onAttempt();
  }

  undo(): void {
    if (!this.progress?.letters) return;
    this.scene.undo();
    this.playback.reset(this.playback.length - 1, Infinity);
    this.#onAttempt();
  }

  showHint(): void {
    this.scene.showHint();
    this.#onAttempt();
  }

  #onAttempt(): void {
    this.progress = this.scene.progress();
    this.#frame(true);
    this.#onChange();
  }

  #forgetTarget(): void {
    this.solution = this.progress = undefined;
    this.playback.reset(0);
    this.#onChange();
  }

  #frame(isAnimated: boolean): void {
    const escort = this.#escort;
    if (escort) this.scene.beginEscort(this.camera, escort);
    else if (!this.scene.isInView(this.camera)) this.scene.fit(this.camera, false, isAnimated && prefersMotion());
  }

  #pace(): void {
    const stepMs = LESSON_MS[this.mode] ?? (this.isFollowing ? FOLLOWED_HOP_MS : undefined);
    this.playback.singleStepMs = stepMs ?? HOP_MS;
    this.playback.speed = 1000 / (stepMs ?? Math.min(HOP_MS, LONGEST_RUN_MS / this.playback.length));
  }
}
