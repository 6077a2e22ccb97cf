import {
  isPlanner,
  isWellFormed,
  problemName,
  ReplayScene,
  searchMemory,
  validatePlan,
  type Dimensions,
} from "#nanobots";
import type { Plan, PlanRequest, Verdict } from "#solver";
import { NANOBOTS_ATTRIBUTES } from "../../attributes/nanobots";
import type { AttachedFile } from "../../files/attached-file";
import { savedIdOf } from "../../files/saved-url";
import { messageOf, withContext } from "../../support/errors";
import { yieldToBrowser } from "../../support/pacing";
import { Semaphore } from "../../support/semaphore";
import { memoryBudget } from "../../wasm/workers";
import { fileOf, isScalable, type NamedModel } from "../files/model";
import type { LoadContext, TraceFile } from "../files/open";
import { runSolver } from "../modules";
import { Lane, type LaneLabel } from "./lane";

/** A plan that a search found. Searches differ from run to run, so its trace is stored and shared as `file`. */
export interface ImprovedPlan {
  kind: "plan";
  file: AttachedFile;
  planner: string;
  /** With its overlays, which are not stored. */
  plan: Plan | undefined;
  /** False if the `seconds` attribute asked for the search. */
  isReaders: boolean;
}

export interface Inputs {
  source?: NamedModel;
  target?: NamedModel;
  /** Without one, a planner makes it. */
  trace?: TraceFile | ImprovedPlan;
  /** A second trace to show beside it, or the name of the planner that makes one. */
  rival?: TraceFile | string;
}

export interface RunSettings extends Pick<PlanRequest, "planner" | "crew" | "sharding"> {
  isLightning: boolean;
  /** For a model that is generated or imported. */
  resolution?: number;
  importSettings?: LoadContext["importSettings"];
}

/** Every setting is named, so that these replace all of any others that they are spread over. */
export const DEFAULT_SETTINGS: RunSettings = {
  planner: NANOBOTS_ATTRIBUTES.planner.default,
  isLightning: false,
  crew: undefined,
  sharding: undefined,
  resolution: undefined,
  importSettings: undefined,
};

/** The first three arguments of every binding that takes a problem. */
type Problem = [source: Uint8Array | undefined, target: Uint8Array | undefined, isLightning: boolean];

/** Where a lane's trace comes from. A string is a planner's name. */
type TraceSource = TraceFile | ImprovedPlan | string;

const MAX_UNASKED_RESOLUTION = 128;

/** What a worker takes before it has a model. */
const WORKER_BYTES = 30e6;

/** All the figures of a page share it, so that a dozen plans, or two large ones, take turns. */
const planningMemory = new Semaphore(memoryBudget());

/** The name of the file in which Share pins a planner's trace. It is credited to that planner again. */
export const pinnedName = (model: string, planner: string): string => `${model}-${planner}-plan.nbt`;

/** Makes a first plan as soon as there is memory for it. */
export function planInTurn(
  { problem, dimensions }: Run,
  request: PlanRequest,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Plan> {
  return planningMemory.run(WORKER_BYTES + searchMemory(dimensions.resolution), signal, () =>
    runSolver(signal, "makePlan", ...problem, request, onProgress),
  );
}

/** A model that no planner can take. */
export class IllFormedError extends Error {
  readonly model: NamedModel;

  constructor(model: NamedModel, cause: unknown) {
    super(messageOf(cause), { cause });
    this.model = model;
  }
}

/** A problem with one trace or two. */
export class Run {
  readonly inputs: Inputs;
  readonly settings: RunSettings;
  readonly problem: Problem;
  /** Whether the first lane comes from a planner rather than a file. */
  readonly isPlanned: boolean;
  readonly lanes: Lane[];
  readonly dimensions: Dimensions;
  /** Resolves when every lane has its trace, checked and indexed. */
  readonly completed: Promise<unknown>;
  /** Whether it waits for the reader's leave to plan, since a link asked for it. */
  isWithheld = false;
  readonly #abort = new AbortController();
  #isComplete = false;

  /** Throws if the models do not fit together, or cannot be planned. `plans` has any that a lane need not make again. */
  static async open(
    inputs: Inputs,
    settings: RunSettings,
    { signal, onProgress }: LoadContext,
    plans: (Plan | undefined)[] = [],
  ): Promise<Run> {
    const { source, target, trace, rival } = inputs;
    const problem: Problem = [source?.bytes, target?.bytes, settings.isLightning];
    const isSnapshot = target?.hasBots && !source && !trace && !rival;
    const sources = isSnapshot ? [] : [trace ?? settings.planner, ...(rival ? [rival] : [])];
    await yieldToBrowser(signal);
    try {
      for (const planner of sources.filter((source) => typeof source === "string"))
        withContext("Cannot plan", () => validatePlan(...problem, planner));
    } catch (cause) {
      const illFormed = [source, target].find((model) => model && !isWellFormed(model.bytes));
      throw illFormed ? new IllFormedError(illFormed, cause) : cause;
    }
    await yieldToBrowser(signal);
    return new Run(inputs, settings, problem, sources, onProgress, plans);
  }

  private constructor(
    inputs: Inputs,
    settings: RunSettings,
    problem: Problem,
    sources: TraceSource[],
    onProgress: LoadContext["onProgress"],
    plans: (Plan | undefined)[],
  ) {
    this.inputs = inputs;
    this.settings = settings;
    this.problem = problem;
    this.isPlanned = sources.length > 0 && inputs.trace?.kind !== "file";
    const planned = sources.map((source) => Number(typeof source !== "string"));
    const loads = sources.map((source, index) => {
      const lane = new Lane(labelOf(source), new ReplayScene(...problem));
      const onPlanning = (fraction: number): void => {
        planned[index] = fraction;
        const slowest = Math.min(...planned);
        onProgress(slowest < 1 ? ["Planning", slowest || undefined] : ["Checking"]);
      };
      return { lane, done: this.#loadLane(lane, source, onPlanning, plans[index]) };
    });
    const [first = this.#snapshotLane(), ...rest] = loads.map(({ lane }) => lane);
    this.lanes = [first, ...rest];
    if (this.model?.hasColours) {
      const colours = { kind: "colours" as const, voxels: this.model.bytes, outlines: [], axis: undefined };
      for (const { overlays } of this.lanes) overlays.set("colours", [colours, 1]);
    }
    this.dimensions = first.scene.dimensions();
    this.completed = Promise.all(loads.map(({ done }) => done)).then(() => (this.#isComplete = true));
  }

  get model(): NamedModel | undefined {
    return this.inputs.target ?? this.inputs.source;
  }

  get isScalable(): boolean {
    return [this.inputs.source, this.inputs.target].every((model) => !model || isScalable(model));
  }

  /** Whether any of its models or traces is the reader's. */
  get hasOwnFiles(): boolean {
    const { trace } = this.inputs;
    const inputs = { ...this.inputs, trace: trace?.kind === "plan" && !trace.isReaders ? undefined : trace };
    return savedIdsOf(inputs).length > 0;
  }

  /** Whether it needs a planner, and more memory and battery than a phone should spend without being asked. */
  get isHeavy(): boolean {
    const { trace, rival } = this.inputs;
    return ((this.isPlanned && !trace) || typeof rival === "string") && this.isLarge;
  }

  get isLarge(): boolean {
    return this.dimensions.resolution > MAX_UNASKED_RESOLUTION;
  }

  get name(): string {
    return problemName(this.model?.name ?? "");
  }

  /** Whether it was stopped before every lane had its trace. */
  get isStopped(): boolean {
    return this.#abort.signal.aborted && !this.#isComplete;
  }

  stop(): void {
    this.#abort.abort();
  }

  close(): void {
    this.stop();
    for (const lane of this.lanes) lane.scene.free();
  }

  /** An .xmdl file has bots in it, and is shown as it is, with no trace. */
  #snapshotLane(): Lane {
    return new Lane({ kind: "file", name: this.name }, ReplayScene.snapshot(this.problem[1] ?? new Uint8Array()));
  }

  async #loadLane(
    lane: Lane,
    source: TraceSource,
    onPlanning: (fraction: number) => void,
    known?: Plan,
  ): Promise<void> {
    const { signal } = this.#abort;
    await yieldToBrowser(signal);
    if (typeof source === "string") {
      onPlanning(0);
      const plan = known ?? (await planInTurn(this, { ...this.settings, planner: source }, signal, onPlanning));
      onPlanning(1);
      // The planner has checked it under these rules.
      const verdict = { steps: plan.steps, fault: undefined, nameWarning: undefined };
      return lane.load(plan.trace, plan, () => Promise.resolve(verdict), signal);
    }
    onPlanning(1);
    // An improved plan is checked like a file, since the rules may have changed since it was found.
    const trace = source.kind === "plan" ? { file: source.file, bytes: source.file.bytes, lines: undefined } : source;
    const plan = source.kind === "plan" ? source.plan : undefined;
    return lane.load(trace.bytes, plan, () => this.#check(trace), signal);
  }

  async #check({ file, bytes, lines, draft }: Omit<TraceFile, "kind">): Promise<Verdict> {
    const { signal } = this.#abort;
    if (draft !== undefined) return (await runSolver(signal, "checkDraft", ...this.problem, draft)).verdict;
    const names = { trace: file.name, source: this.inputs.source?.name, target: this.inputs.target?.name };
    return runSolver(signal, "checkTrace", ...this.problem, bytes, lines, names);
  }
}

function labelOf(source: TraceSource): LaneLabel {
  if (typeof source === "string") return { kind: "planner", name: source };
  if (source.kind === "plan") return { kind: "improved", name: source.planner };
  const planner = /-(\w+)-plan\.nbt$/.exec(source.file.name)?.[1];
  return planner && isPlanner(planner) ? { kind: "planner", name: planner } : { kind: "file", name: source.file.name };
}

/** The URL of a model's or a trace's file, if it has one. */
export function urlOfInput(input: Inputs[keyof Inputs]): string | undefined {
  return typeof input === "object" ? ("origin" in input ? fileOf(input) : input.file)?.url : undefined;
}

/** The ids of those of the files that are stored in this browser. */
export function savedIdsOf({ source, target, trace, rival }: Inputs): string[] {
  return [source, target, trace, rival].flatMap((input) => savedIdOf(urlOfInput(input)) ?? []);
}
