import {
  ExpogoScene,
  parseJumps,
  solve,
  type Tracking,
  type ExpogoDrawOptions,
  type MapKind,
  type AttemptReport,
  type Solution,
} from "#expogo";
import type { ExpogoAttributes } from "../attributes/expogo";
import type { Parsed, StateValues, Step } from "../attributes/table";
import { applyView } from "../exhibit/camera";
import type { Insets } from "../stage/covered";
import { prefersMotion } from "../support/motion";
import { Playback, type Tempo } from "../ui/playback";
import type { Attempts } from "./attempts";

export type Mode = Parsed<ExpogoAttributes["mode"]>;

/** `animated` plays the hops and moves the camera smoothly. `dragged` leaves the camera where it is. */
export type TargetChange = "animated" | "instant" | "dragged";

const HOP_MS = 380;
const MAX_PATH_MS = 2400;
/** With more jumps than this, the first is too small to see beside the last. */
const JUMPS_IN_ONE_VIEW = 4;
const FOLLOWED_HOP_MS = 650;
/** How long a step takes in each mode that is a lesson. */
const LESSON_MS: Partial<Record<Mode, number>> = { halving: 2000, bits: 1300 };

/** Owns the figure's state (target, mode, step), and keeps the scene, the camera and the playback in line with it. */
export class Controller {
  readonly scene = new ExpogoScene();
  readonly camera = ExpogoScene.camera();
  readonly playback: Playback;
  mode: Mode = "path";
  map: MapKind | undefined;
  isFollowing = false;
  /** Whether the plane is seen from straight above. */
  isFlat = false;
  solution: Solution | undefined;
  /** False if the target is too far away to draw. */
  isDrawn = true;
  /** The reader's own jumps. Present only in `try` mode. */
  attempt: AttemptReport | undefined;
  /** The targets of the paths that stay on the plane. */
  kept: string[] = [];
  /** Whether the hops to a new target are being animated. That does not count as playing or as a change of step. */
  isIntroPlaying = false;
  readonly #attempts: Attempts;
  readonly #onChange: () => void;
  /** Until the camera is moved, the state leaves it out, so that a link fits any screen. */
  #isCameraMoved = false;
  /** The picture's size and insets, as text, to tell when they change. */
  #layout = { size: "", insets: "" };

  /** `onStep` is called whenever the playback moves, with false if that leaves the state as it was. */
  constructor(attempts: Attempts, tempo: Tempo, onChange: () => void, onStep: (isStateChange: boolean) => void) {
    this.#attempts = attempts;
    this.#onChange = onChange;
    this.playback = new Playback(tempo, () => {
      const { direction, step, length } = this.playback;
      const isStateChange = !this.attempt && (!this.isIntroPlaying || (!direction && step < length));
      this.isIntroPlaying &&= direction !== undefined;
      onStep(isStateChange);
    });
  }

  get state(): StateValues<ExpogoAttributes> {
    const { mode, playback, solution } = this;
    const isPlaying = !this.isIntroPlaying && playback.direction !== undefined;
    const isPartway = !this.isIntroPlaying && !this.attempt && playback.step !== this.#initialStep;
    return {
      target: solution?.target.replace(" ", ""),
      mode,
      map: this.map,
      follow: this.isFollowing,
      flat: this.isFlat,
      keep: this.kept.map((target) => target.replace(" ", "")),
      jumps: this.attempt?.letters,
      step: isPartway ? playback.step : undefined,
      autoplay: isPlaying,
      camera: this.#isCameraMoved ? this.camera.view() : undefined,
    };
  }

  get isTracking(): boolean {
    return this.#tracking !== undefined;
  }

  get #initialStep(): number {
    return LESSON_MS[this.mode] || this.isFollowing ? 0 : this.playback.length;
  }

  get drawOptions(): Omit<ExpogoDrawOptions, "highlighted"> {
    return { position: this.playback.position, tracking: this.#tracking, map: this.map, isAnimated: prefersMotion() };
  }

  /** False once the plane has been halved, when its cells no longer match a target's coordinates. */
  get hasUnitCells(): boolean {
    return this.mode !== "halving" || this.playback.position === 0;
  }

  get #tracking(): Tracking | undefined {
    if (this.mode === "halving") return "halving";
    const isFollowing = this.mode === "bits" ? (this.solution?.jumps ?? 0) > JUMPS_IN_ONE_VIEW : this.isFollowing;
    return isFollowing && this.mode !== "try" ? "jumper" : undefined;
  }

  setTarget(target: string, change: TargetChange): void {
    this.solution = solve(target);
    this.isDrawn = this.scene.setTarget(target, this.mode === "try");
    if (this.mode === "try") this.#replayAttempt(this.solution.target);
    this.attempt = this.scene.attempt();
    if (change === "dragged") this.isFollowing = false;
    // In a close-up of a far target, all the hops would be made out of sight.
    const isCloseUp = change !== "dragged" && this.#frame(change === "animated");

    const jumps = this.attempt?.letters.length ?? this.solution.jumps ?? 0;
    const isHopping =
      change === "animated" && this.isDrawn && !isCloseUp && prefersMotion() && !LESSON_MS[this.mode] && !this.attempt;
    this.playback.reset(jumps, isHopping || LESSON_MS[this.mode] || (this.isFollowing && !this.attempt) ? 0 : jumps);
    this.#updateSpeed();
    this.isIntroPlaying = isHopping && jumps > 0;
    if (this.isIntroPlaying) this.playback.play(1, { mayLoop: false });
    this.#onChange();
  }

  /** `layOut` must render the mode's panel and resize the camera, since framing depends on the picture's size. */
  setMode(mode: Mode, layOut: () => void): void {
    const before = this.#tracking;
    this.mode = mode;
    layOut();
    if (this.solution) this.setTarget(this.solution.target, "instant");
    else this.#onChange();
    if (before && before !== this.#tracking) this.fit(false);
  }

  setMap(map: MapKind | undefined): void {
    this.map = map;
    this.#onChange();
  }

  setFlat(isFlat: boolean, isAnimated = prefersMotion()): void {
    if (isFlat === this.isFlat) return;
    this.isFlat = isFlat;
    ExpogoScene.setFlat(this.camera, isFlat, isAnimated);
    if (!this.#isCameraMoved) this.scene.fit(this.camera, this.#tracking, false, isAnimated);
    this.#onChange();
  }

  /** Call before each picture, and before anything that may move the camera. */
  layOut([width, height]: [number, number], insets: Insets): void {
    // A hidden figure has no size, so its camera keeps the last one, which is a square at first.
    if (width === 0 || height === 0) return;
    this.camera.resize(width, height);
    this.camera.setInsets(...insets);
    const before = this.#layout;
    this.#layout = { size: String([width, height]), insets: String(insets) };
    if (this.#isCameraMoved) return;
    if (before.size !== this.#layout.size) this.scene.fit(this.camera, this.#tracking, false, false);
    else if (before.insets !== this.#layout.insets) this.#frame(true);
  }

  toggleFollowing(): void {
    this.isFollowing = !this.isFollowing;
    this.#updateSpeed();
    if (this.isFollowing) {
      this.#frame(false);
      this.playback.jumpTo(0);
      if (prefersMotion()) this.playback.play();
    }
    this.#onChange();
  }

  /** Brings everything into view, from the initial angle. */
  fit(isAnimated: boolean): void {
    this.isFollowing = this.#isCameraMoved = false;
    this.scene.fit(this.camera, this.#tracking, true, isAnimated);
    this.#updateSpeed();
  }

  /** Goes to the view that a new figure in this state would have, with this `camera` attribute. */
  setView(view: string | undefined): void {
    this.scene.fit(this.camera, this.#tracking, true, false);
    this.#isCameraMoved = false;
    if (!view) return;
    // What the view leaves out is fitted from its own angles.
    applyView(this.camera, view);
    this.scene.fit(this.camera, this.#tracking, false, false);
    applyView(this.camera, view);
    this.#isCameraMoved = true;
  }

  /** Call when the reader has moved the camera. */
  noteCameraMoved(): void {
    this.#isCameraMoved = true;
  }

  /** Without a step, goes to where a new figure would start. */
  goTo(step: Step = this.#initialStep, isSmooth = false): void {
    if (this.attempt) return;
    if (isSmooth) this.playback.glideTo(step);
    else this.playback.jumpTo(step);
  }

  setKept(texts: string[]): void {
    const targets = texts.slice(-ExpogoScene.maxKept()).map((text) => solve(text).target);
    const current = this.solution?.target;
    if (String(targets) === String(this.kept)) return;
    this.clear();
    for (const target of targets) {
      this.scene.setTarget(target, false);
      this.scene.keep();
    }
    this.kept = targets;
    if (current) this.setTarget(current, "instant");
  }

  /** Shows the saved attempt, if it is not the one on show. */
  reloadAttempt(): void {
    const { attempt, solution } = this;
    if (attempt && solution && attempt.letters !== this.#attempts.jumpsFor(solution.target))
      this.setTarget(solution.target, "instant");
  }

  visitTarget(): void {
    this.isFollowing = false;
    this.noteCameraMoved();
    this.scene.visitTarget(this.camera, prefersMotion());
  }

  keep(): void {
    this.scene.keep();
    if (this.solution) this.kept = [...this.kept, this.solution.target].slice(-ExpogoScene.maxKept());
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
    this.#onAttemptChanged();
  }

  undo(): void {
    if (!this.attempt?.letters) return;
    this.scene.undo();
    this.playback.reset(this.playback.length - 1, Infinity);
    this.#onAttemptChanged();
  }

  revealHint(): void {
    this.scene.revealHint();
    this.#onAttemptChanged();
  }

  #replayAttempt(target: string): void {
    const jumps = this.#attempts.jumpsFor(target);
    // Storage may hold anything.
    if (/^[NESW]*$/i.test(jumps)) for (const direction of parseJumps(jumps)) this.scene.jump(direction);
  }

  #onAttemptChanged(): void {
    const before = this.attempt?.letters;
    this.attempt = this.scene.attempt();
    if (this.solution && this.attempt && this.attempt.letters !== before)
      this.#attempts.save(this.solution.target, this.attempt.letters);
    this.#frame(true);
    this.#onChange();
  }

  #forgetTarget(): void {
    this.solution = this.attempt = undefined;
    this.playback.reset(0);
    this.#onChange();
  }

  /** Returns true if the camera stays in a close-up, and so shows only the end of the path. */
  #frame(isAnimated: boolean): boolean {
    const [tracking, isSmooth] = [this.#tracking, isAnimated && prefersMotion()];
    // A case is chosen from a list, so the plane need not keep still under the pointer.
    const isChosenCase = this.mode === "cases" && !this.#isCameraMoved;
    if (!tracking && !isChosenCase) return this.scene.reframe(this.camera, this.#isCameraMoved, isSmooth);
    this.scene.fit(this.camera, tracking, false, isSmooth && !tracking);
    return false;
  }

  #updateSpeed(): void {
    const stepMs = LESSON_MS[this.mode] ?? (this.isFollowing ? FOLLOWED_HOP_MS : undefined);
    this.playback.singleStepMs = stepMs ?? HOP_MS;
    this.playback.speed = 1000 / (stepMs ?? Math.min(HOP_MS, MAX_PATH_MS / this.playback.length));
  }
}
