import { isTint, NanobotsScene, type Colouring, type Landmark, type Look, type Picked } from "#nanobots";
import { prefersMotion } from "../../support/motion";
import type { ScreenPoint } from "../../ui/orbit";
import { Playback } from "../../ui/playback";
import type { Lane } from "../runs/lane";
import type { Run } from "../runs/run";
import { speedsFor, usualSpeed } from "./speeds";

const SINGLE_STEP_MS = 300;
const LAYERS_PER_SECOND = 3;

/** What a plan can lay over the picture. */
export const OVERLAYS = {
  surface: "Surface",
  hollows: "Hollows",
  shards: "Shards",
  yarns: "Yarns",
  wormholes: "Wormholes",
  boxes: "Box cover",
};

export type Axis = 0 | 1 | 2;
/** `model` is for one that has colours of its own. */
export type Colours = Colouring | "model";
export type Overlay = keyof typeof OVERLAYS;
export type Place = Landmark | "error";

/** Where the reader is in a run, and how they are looking at it. */
export class Viewer {
  readonly camera = NanobotsScene.camera();
  readonly playback = new Playback(() => this.#onSeek(), SINGLE_STEP_MS);
  run: Run | undefined;
  showsGhost = true;
  /** A lane shows those that its plan has. */
  overlays: Overlay[] = [];
  followed: number | undefined;
  picked: Picked | undefined;
  readonly #onChange: () => void;
  /** Runs through the layer stops. Present only while watching layer by layer. */
  #layers: Playback | undefined;
  #laneIndex = 0;
  #colouring: Colours | undefined;
  /** How far through its run a plan that is being replaced was. */
  #progress = 0;
  #wasPlaying = false;
  #cut: [number, number, number] = [0, 0, 0];

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** The lane that the panels describe. */
  get lane(): Lane | undefined {
    return this.run?.lanes[this.#laneIndex];
  }

  /** Those that suit the model, the usual one first. */
  get colourings(): Colours[] {
    return [...(this.run?.model?.hasColours ? (["model"] as const) : []), "height", "bot", "time"];
  }

  get colouring(): Colours {
    const { colourings } = this;
    return colourings.find((colouring) => colouring === this.#colouring) ?? colourings[0] ?? "height";
  }

  set colouring(colouring: Colours | undefined) {
    this.#colouring = colouring;
  }

  /** What the play and step buttons drive. */
  get transport(): Playback {
    return this.#layers ?? this.playback;
  }

  get isByLayer(): boolean {
    return this.#layers !== undefined;
  }

  /** The least x, the greatest y and the least z on show. */
  get cut(): readonly [number, number, number] {
    return this.#cut;
  }

  /** The layer that is cut open, or else the one being worked on. */
  get layer(): number {
    const isCut = this.isByLayer || this.#cut[1] < this.cutRange(1)[1];
    return isCut ? this.#cut[1] : (this.lane?.moment.workingLayer ?? 0);
  }

  look(lane: Lane): Look {
    const { showsGhost, followed } = this;
    const colouring = this.colouring === "model" ? "height" : this.colouring;
    lane.showMarks(this.colouring === "model" ? ["colours", ...this.overlays] : this.overlays);
    // A cut at the model's edge lets through all that a trace puts beyond it.
    const cut = this.#cut.map((at, axis) => {
      const [min, max] = this.cutRange(axis as Axis);
      return axis === 1 ? (at < max ? at : 255) : at > min ? at : 0;
    }) as Look["cut"];
    const own =
      lane === this.lane ? { followed, selected: this.picked?.voxel } : { followed: undefined, selected: undefined };
    return { position: Math.min(this.playback.position, lane.steps), cut, colouring, showsGhost, ...own };
  }

  /** Tells whether it is a different problem from the last, which the camera should then be fitted to. */
  open(run: Run, keepsPlace: boolean): boolean {
    const isNew = run.inputs.target !== this.run?.inputs.target || run.inputs.source !== this.run?.inputs.source;
    const { step, length, direction } = this.playback;
    if (!keepsPlace || length > 0) {
      this.#progress = keepsPlace ? step / length : 0;
      this.#wasPlaying = keepsPlace && direction === 1;
    }
    if (isNew && run.model?.hasColours) {
      this.#colouring = undefined;
      this.overlays = this.overlays.filter((overlay) => !isTint(overlay));
    }
    this.run?.close();
    this.run = run;
    this.#laneIndex = 0;
    this.#layers = this.followed = this.picked = undefined;
    if (!keepsPlace || isNew) this.#cut = [this.cutRange(0)[0], this.cutRange(1)[1], this.cutRange(2)[0]];
    this.playback.reset(0);
    return isNew;
  }

  /** Call once the run has been checked. */
  begin(): void {
    const lengths = this.run?.lanes.map((lane) => lane.steps) ?? [0];
    const steps = Math.max(...lengths);
    this.playback.reset(steps, Math.round(steps * this.#progress));
    this.playback.speed = usualSpeed(lengths);
    this.#layers = undefined;
    if (this.#wasPlaying && this.playback.step < steps) this.playback.play();
    else this.#showStep();
  }

  dispose(): void {
    this.run?.close();
    this.run = undefined;
    this.camera.free();
  }

  change(changes: Partial<Pick<Viewer, "colouring" | "showsGhost" | "picked" | "overlays">>): void {
    Object.assign(this, changes);
    this.#onChange();
  }

  /** Of the overlays that colour the model itself, a lane can show only one. */
  toggleOverlay(overlay: Overlay): void {
    const isRival = (other: Overlay): boolean =>
      isTint(overlay) && isTint(other) && Boolean(this.lane?.marks.has(other));
    const others = this.overlays.filter((other) => other !== overlay && !isRival(other));
    this.change({ overlays: this.overlays.includes(overlay) ? others : [...others, overlay] });
  }

  /** Any overlay that colours the model makes way. */
  colourBy(colouring: Colours | undefined): void {
    this.change({ colouring, overlays: this.overlays.filter((overlay) => !isTint(overlay)) });
  }

  cutRange(axis: Axis): [number, number] {
    return [this.run?.dimensions.min[axis] ?? 0, this.run?.dimensions.max[axis] ?? 0];
  }

  cutAt(axis: Axis, at: number): void {
    const [min, max] = this.cutRange(axis);
    this.#cut[axis] = Math.max(min, Math.min(max, at));
    this.#onChange();
  }

  setSpeed(stepsPerSecond: number): void {
    this.playback.speed = stepsPerSecond;
    this.#onChange();
  }

  shiftSpeed(notches: number): void {
    const speeds = speedsFor(this.playback.length, this.playback.speed).map((speed) => speed.stepsPerSecond);
    this.setSpeed(speeds[speeds.indexOf(this.playback.speed) + notches] ?? this.playback.speed);
  }

  selectLane(index: number): void {
    if (index === this.#laneIndex) return;
    this.#laneIndex = index;
    this.#layers = this.followed = this.picked = undefined;
    this.#onChange();
  }

  /** The nearest such place after the current step, or before it. */
  find(place: Place, isForward: boolean): number | undefined {
    const { lane, playback } = this;
    if (place !== "error") return lane?.scene.landmark(place, playback.step, isForward);
    return lane?.fault && (isForward || playback.step > lane.steps) ? lane.steps : undefined;
  }

  jump(place: Place, isForward: boolean): void {
    const step = this.find(place, isForward);
    if (step === undefined) return;
    if (place === "error") {
      this.followed = undefined;
      this.lane?.scene.visitFault(this.camera, prefersMotion());
    }
    this.playback.jumpTo(step);
  }

  toggleByLayer(): void {
    const stops = this.lane?.overview.layerStops ?? [];
    if (this.#layers || this.playback.length === 0) {
      this.#leaveLayers();
      this.#onChange();
      return;
    }
    const layers = new Playback(() => {
      const stop = stops[layers.step];
      if (!stop) return;
      this.#cut[1] = stop.layer;
      this.playback.reset(this.playback.length, stop.step);
      this.#showStep();
    });
    const next = stops.slice(0, -1).findIndex((stop) => stop.step >= this.playback.step);
    this.#layers = layers;
    layers.speed = LAYERS_PER_SECOND;
    layers.reset(stops.length - 1);
    layers.seek(Math.max(0, next));
  }

  follow(id: number | undefined): void {
    this.followed = id;
    if (id !== undefined) NanobotsScene.closeIn(this.camera, prefersMotion());
    this.#onChange();
  }

  /** After the last bot, the camera is free again. */
  followNext(): void {
    this.follow(this.lane?.moment.bots.find((bot) => bot.id > (this.followed ?? 0))?.id);
  }

  /** Finds who filled the voxel at `spot`, and goes to that step. */
  pick({ x, y }: ScreenPoint): void {
    const picked = this.lane?.scene.pick(this.camera, this.lane.moment.step, x, y);
    if (picked?.filler) this.playback.jumpTo(picked.filler.step);
    this.change({ picked });
  }

  #leaveLayers(): void {
    if (this.#layers) this.#cut[1] = this.cutRange(1)[1];
    this.#layers = undefined;
  }

  #onSeek(): void {
    this.#leaveLayers();
    this.#showStep();
  }

  #showStep(): void {
    // A lane that is still being checked must not run ahead.
    for (const lane of this.run?.lanes ?? []) lane.moment = lane.scene.moment(Math.min(this.playback.step, lane.steps));
    this.picked = undefined;
    this.#onChange();
  }
}
