import { type OverlayKind, type PackedOverlay, type ReplayScene, type StepStatus, type TraceOverview } from "#nanobots";
import type { FaultReport, Plan, Verdict } from "#solver";
import { inSlices, yieldToBrowser } from "../../support/pacing";
import { capitalised } from "../../ui/format";

/** Whose trace it is. `name` is a file's, or else a planner's. */
export interface LaneLabel {
  kind: "file" | "planner" | "improved";
  name: string;
}

/** One trace of a run, with its picture. Until a trace is loaded it has no steps, and shows the start. */
export class Lane {
  readonly label: LaneLabel;
  readonly scene: ReplayScene;
  /** The overlays that it can show, each with the number of things in it. */
  readonly overlays = new Map<OverlayKind, [PackedOverlay, number]>();
  steps = 0;
  trace: Uint8Array | undefined;
  /** Absent for a trace from a file or from storage. */
  plan: Plan | undefined;
  /** Why the trace stops short. */
  fault: FaultReport | undefined;
  /** Set if the files' names suggest that the trace was run on the wrong models. */
  nameWarning: string | undefined;
  overview: TraceOverview;
  /** Of the step on show. */
  status: StepStatus;
  #shownOverlays: PackedOverlay[] = [];

  constructor(label: LaneLabel, scene: ReplayScene) {
    this.label = label;
    this.scene = scene;
    this.overview = scene.overview();
    this.status = scene.stepStatus(0);
  }

  /** A file's name, or a planner's as the menus have it. */
  get title(): string {
    const { kind, name } = this.label;
    return kind === "file" ? name : capitalised(name) + (kind === "improved" ? ", improved" : "");
  }

  /** Whether the next step is the one that fails. The picture then greys out everything but the fault. */
  get isAtFault(): boolean {
    return this.fault !== undefined && this.status.step === this.steps;
  }

  /** Of a valid trace. */
  get totalEnergy(): number | undefined {
    return this.trace && !this.fault ? this.overview.chart.at(-1)?.energy : undefined;
  }

  /** An overlay is unpacked only when it is first shown. Of several tints, the last one shows. */
  showOverlays(kinds: OverlayKind[]): void {
    const wanted = kinds.flatMap((kind) => this.overlays.get(kind)?.[0] ?? []);
    const firstChange = this.#shownOverlays.findIndex((overlay, index) => overlay !== wanted[index]);
    const kept = firstChange < 0 ? this.#shownOverlays.length : firstChange;
    for (const overlay of this.#shownOverlays.slice(kept)) this.scene.removeOverlay(overlay.kind);
    for (const overlay of wanted.slice(kept)) this.scene.addOverlay(overlay);
    this.#shownOverlays = wanted;
  }

  /** What an active bot is about to do, in words. */
  action(id: number): string | undefined {
    const { bots, actions } = this.status;
    return actions[bots.findIndex((bot) => bot.id === id)];
  }

  /** This thread indexes the trace while `check` runs it in a worker. */
  async load(
    trace: Uint8Array,
    plan: Plan | undefined,
    check: () => Promise<Verdict>,
    signal: AbortSignal,
  ): Promise<void> {
    signal.throwIfAborted();
    this.scene.load(trace, plan?.activities);
    await yieldToBrowser(signal);
    const [verdict] = await Promise.all([check(), this.#index(signal)]);
    signal.throwIfAborted();
    this.scene.endAt(verdict.steps, verdict.fault?.location);
    await this.#index(signal);
    Object.assign(this, { ...verdict, plan, trace });
    for (const entry of plan?.overlays ?? []) this.overlays.set(entry[0].kind, entry);
    this.overview = this.scene.overview();
  }

  async #index(signal: AbortSignal): Promise<void> {
    await yieldToBrowser(signal);
    await inSlices(() => this.scene.indexMore(), signal);
  }
}
