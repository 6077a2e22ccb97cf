// The figure shows one mode at a time. These two interfaces are all that it and its modes know of each other.
import type { TemplateResult } from "lit-html";
import type { NanobotsAttributes } from "../attributes/nanobots";
import type { StateValues } from "../attributes/table";
import type { Exhibit } from "../exhibit/exhibit";
import type { ViewValues } from "../exhibit/view-keeper";
import type { Stage } from "../stage/stage";
import type { Playback } from "../ui/playback";
import type { NamedModel } from "./files/model";
import type { Framing } from "./framing";
import type { RunStore } from "./runs/store";

/** A mode draws on stages of its own, and listens for its keys while it is the figure's `mode`. */
export interface Mode {
  /** The stage that takes the focus. */
  readonly stage: Stage;
  readonly framing: Framing;
  readonly timeline: Playback | undefined;
  description(): string;
  /** `undefined` while it has nothing to show. */
  stateValues(): StateValues<NanobotsAttributes> | undefined;
  viewValues(): ViewValues<NanobotsAttributes>;
  template(): TemplateResult;
  /** Called when another mode takes its place. */
  deactivate(): void;
  dispose(): void;
}

type SharedMember =
  | "host"
  | "card"
  | "isDisposed"
  | "notices"
  | "createStage"
  | "cornerButtons"
  | "shows"
  | "presentation"
  | "tempo"
  | "highlights"
  | "timeline"
  | "autoplay"
  | "runTask"
  | "report"
  | "renderControls"
  | "refresh"
  | "changed";

export interface Figure extends Pick<Exhibit<NanobotsAttributes>, SharedMember> {
  readonly runs: RunStore;
  readonly mode: Mode;
  /** Whether the reader has gone to Create or Try it since a run or a mode was last asked for, and so stays there. */
  readonly hasLeftReplay: boolean;
  showMode(mode: Mode): void;
  showReplay(): void;
  /** Opens Try it, on the run's model or else on the levels. */
  showTry(usesRun: boolean): Promise<void>;
  /** Opens the editor on the last drawing. */
  showEditor(): Promise<void>;
  /** Call when the reader goes on to something of their own choice. */
  endVisit(): void;
  /** Plans a model that the reader has made, and replays the plan. */
  build(model: NamedModel, showsWormholes: boolean): void;
}
