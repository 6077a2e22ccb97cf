// Turns files into traces that have been checked and can be sought through.
import {
  isWellFormed,
  NanobotsScene,
  vetModel,
  vetPlan,
  vetTrace,
  type Dimensions,
  type Mark,
  type MarkKind,
  type Moment,
  type Overview,
} from "#nanobots";
import { blaming, describe } from "../runtime/errors";
import { breathe, inSlices } from "../runtime/pacing";
import { asUtf8 } from "../runtime/text";
import { holdsTraceText, problemName, type NamedFile } from "./files";
import type { Request } from "./models";
import { runJob } from "./module";

export interface Inputs {
  source?: NamedFile;
  target?: NamedFile;
  /** Without one, a planner makes it. */
  trace?: NamedFile;
  /** A second trace to show beside it, or the name of the planner that makes one. */
  rival?: NamedFile | string;
}

export interface Settings {
  planner: string;
  isLightning: boolean;
  /** For a model that is generated or imported. */
  resolution?: number;
}

export const USUAL_SETTINGS: Settings = { planner: "best", isLightning: false };

/** A model that no planner can take. */
export class IllFormedError extends Error {
  readonly model: NamedFile;

  constructor(model: NamedFile, cause: unknown) {
    super(describe(cause), { cause });
    this.model = model;
  }
}

type Problem = [source: Uint8Array | undefined, target: Uint8Array | undefined, isLightning: boolean];

/** One trace of a problem. Until it has been checked it has no steps, and shows the start. */
export class Lane {
  readonly name: string;
  readonly scene: NanobotsScene;
  steps = 0;
  trace: Uint8Array | undefined;
  /** Why the trace stops short. */
  fault: string | undefined;
  overview: Overview;
  moment: Moment;
  /** All that could be laid over the picture. */
  readonly marks = new Map<MarkKind, Mark>();
  #shownMarks: Mark[] = [];

  constructor(name: string, scene: NanobotsScene) {
    this.name = name;
    this.scene = scene;
    this.overview = scene.overview();
    this.moment = scene.moment(0);
  }

  /** A mark is decoded only once it is wanted. Of several tints, the last shows. */
  showMarks(kinds: MarkKind[]): void {
    const wanted = kinds.flatMap((kind) => this.marks.get(kind) ?? []);
    for (const mark of this.#shownMarks) if (!wanted.includes(mark)) this.scene.removeMark(mark.kind);
    for (const mark of wanted) if (!this.#shownMarks.includes(mark)) this.scene.addMark(mark);
    this.#shownMarks = wanted;
  }

  /** The worker checks while this thread scouts. */
  async complete(problem: Problem, origin: NamedFile | string, signal: AbortSignal): Promise<void> {
    await breathe(signal);
    const trace = typeof origin === "string" ? await runJob(signal, "planTrace", ...problem, origin) : origin.bytes;
    this.scene.load(trace);
    await breathe(signal);
    const [{ steps, fault }] = await Promise.all([
      runJob(signal, "checkTrace", ...problem, trace),
      this.#scout(signal),
    ]);
    signal.throwIfAborted();
    this.scene.endAt(steps, fault?.clue);
    await this.#scout(signal);
    this.steps = steps;
    this.trace = trace;
    this.fault = fault && `${this.name}: ${fault.message}`;
    this.overview = this.scene.overview();
  }

  async #scout(signal: AbortSignal): Promise<void> {
    await breathe(signal);
    await inSlices(() => this.scene.scoutAhead(), signal);
  }
}

/** A problem with one trace or two. */
export class Run {
  readonly inputs: Inputs;
  readonly settings: Settings;
  readonly lanes: Lane[];
  readonly dimensions: Dimensions;
  /** Resolves when every lane has been checked. */
  readonly completed: Promise<unknown>;
  readonly #abort = new AbortController();
  #isComplete = false;

  /** Throws, before anything on show is replaced, if a file is of no use. */
  static async open(inputs: Inputs, settings: Settings, { signal }: Request): Promise<Run> {
    const { planner, isLightning } = settings;
    await breathe(signal);
    const { source, target, trace, rival } = inputs;
    const [, targetHasBots] = [source, target].map(
      (model) => model && blaming(model.name, () => vetModel(model.bytes)),
    );
    const problem: Problem = [source?.bytes, target?.bytes, isLightning];
    const isSnapshot = targetHasBots === true && !source && !trace && !rival;
    const origins = isSnapshot ? [] : [trace ?? planner, ...(rival ? [rival] : [])];
    await breathe(signal);
    const vetted = await Promise.all(origins.map((origin) => vetOrigin(origin, problem, signal))).catch(
      (cause: unknown) => {
        const isPlanning = origins.some((origin) => typeof origin === "string");
        const illFormed = [source, target].find((model) => isPlanning && model && !isWellFormed(model.bytes));
        throw illFormed ? new IllFormedError(illFormed, cause) : cause;
      },
    );
    await breathe(signal);
    return new Run(inputs, settings, problem, vetted);
  }

  private constructor(inputs: Inputs, settings: Settings, problem: Problem, origins: (NamedFile | string)[]) {
    this.inputs = inputs;
    this.settings = settings;
    const work = origins.map((origin) => {
      const lane = new Lane(
        typeof origin === "string" ? `Planner: ${origin}` : origin.name,
        new NanobotsScene(...problem),
      );
      return { lane, done: lane.complete(problem, origin, this.#abort.signal) };
    });
    const [first = new Lane(this.name, NanobotsScene.snapshot(problem[1] ?? new Uint8Array())), ...rest] = work.map(
      ({ lane }) => lane,
    );
    this.lanes = [first, ...rest];
    const voxels = this.model?.code;
    for (const { marks } of this.lanes) {
      if (voxels) marks.set("colours", { kind: "colours", voxels, cages: [], axis: undefined });
    }
    this.dimensions = first.scene.dimensions();
    this.completed = Promise.all(work.map(({ done }) => done)).then(() => (this.#isComplete = true));
  }

  get model(): NamedFile | undefined {
    return this.inputs.target ?? this.inputs.source;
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
}

/** Gives a trace in its binary form. */
async function vetOrigin(
  origin: NamedFile | string,
  problem: Problem,
  signal: AbortSignal,
): Promise<NamedFile | string> {
  if (typeof origin === "string") {
    blaming("Cannot plan", () => vetPlan(...problem, origin));
    return origin;
  }
  if (!holdsTraceText(origin)) {
    blaming(origin.name, () => vetTrace(origin.bytes));
    return origin;
  }
  try {
    return {
      ...origin,
      bytes: (await runJob(signal, "traceFromText", asUtf8(origin.bytes))) as Uint8Array<ArrayBuffer>,
    };
  } catch (cause) {
    throw new Error(`${origin.name}: ${describe(cause)}`, { cause });
  }
}
