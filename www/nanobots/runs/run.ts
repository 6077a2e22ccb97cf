// Turns files into traces that have been checked and can be sought through.
import {
  isWellFormed,
  NanobotsScene,
  problemName,
  vetModel,
  vetPlan,
  vetTrace,
  wrongModels,
  type Dimensions,
} from "#nanobots";
import type { Order } from "#solver";
import { NANOBOTS_ATTRIBUTES } from "../../attributes/nanobots";
import { asUtf8 } from "../../files/text";
import { withContext, messageOf } from "../../support/errors";
import { yieldToBrowser } from "../../support/pacing";
import { runJob } from "../module";
import { holdsTraceText, type Bytes, type NamedFile } from "./files";
import { Lane, type Problem } from "./lane";
import type { Request } from "./models";

export interface Inputs {
  source?: NamedFile;
  target?: NamedFile;
  /** Without one, a planner makes it. */
  trace?: NamedFile;
  /** A second trace to show beside it, or the name of the planner that makes one. */
  rival?: NamedFile | string;
}

export interface Settings extends Pick<Order, "planner" | "crew" | "sharding"> {
  isLightning: boolean;
  /** For a model that is generated or imported. */
  resolution?: number;
}

export const USUAL_SETTINGS: Settings = { planner: NANOBOTS_ATTRIBUTES.planner.default, isLightning: false };

/** A model that no planner can take. */
export class IllFormedError extends Error {
  readonly model: NamedFile;

  constructor(model: NamedFile, cause: unknown) {
    super(messageOf(cause), { cause });
    this.model = model;
  }
}

/** A problem with one trace or two. */
export class Run {
  readonly inputs: Inputs;
  readonly settings: Settings;
  readonly problem: Problem;
  /** Whether the first lane comes from a planner rather than a file. */
  readonly isPlanned: boolean;
  readonly lanes: Lane[];
  readonly dimensions: Dimensions;
  /** Resolves when every lane has been checked. */
  readonly completed: Promise<unknown>;
  readonly #abort = new AbortController();
  #isComplete = false;

  /** Throws, before anything on show is replaced, if a file is of no use. */
  static async open(inputs: Inputs, settings: Settings, { signal, onProgress }: Request): Promise<Run> {
    const { planner, isLightning } = settings;
    await yieldToBrowser(signal);
    const { source, target, trace, rival } = inputs;
    const [, targetHasBots] = [source, target].map(
      (model) => model && withContext(model.name, () => vetModel(model.bytes)),
    );
    const problem: Problem = [source?.bytes, target?.bytes, isLightning];
    const isSnapshot = targetHasBots === true && !source && !trace && !rival;
    const origins = isSnapshot ? [] : [trace ?? planner, ...(rival ? [rival] : [])];
    await yieldToBrowser(signal);
    const vetted = await Promise.all(origins.map((origin) => vetOrigin(origin, problem, signal))).catch(
      (cause: unknown) => {
        const isPlanning = origins.some((origin) => typeof origin === "string");
        const illFormed = [source, target].find((model) => isPlanning && model && !isWellFormed(model.bytes));
        throw illFormed ? new IllFormedError(illFormed, cause) : cause;
      },
    );
    await yieldToBrowser(signal);
    return new Run(inputs, settings, problem, vetted, onProgress);
  }

  private constructor(
    inputs: Inputs,
    settings: Settings,
    problem: Problem,
    origins: (NamedFile | string)[],
    onProgress: Request["onProgress"],
  ) {
    this.problem = problem;
    this.isPlanned = typeof origins[0] === "string" || origins[0]?.plan !== undefined;
    this.inputs = inputs;
    this.settings = settings;
    const shares = origins.map((origin) => Number(typeof origin !== "string"));
    const work = origins.map((origin, index) => {
      const lane = new Lane(typeof origin === "string" ? origin : origin.name, new NanobotsScene(...problem));
      const hear = (share: number): void => {
        shares[index] = share;
        const least = Math.min(...shares);
        onProgress(least < 1 ? ["Planning", least || undefined] : ["Checking"]);
      };
      const order = typeof origin === "string" ? { ...settings, planner: origin } : origin;
      return { lane, done: lane.complete(problem, order, this.#abort.signal, hear) };
    });
    const [first = new Lane(this.name, NanobotsScene.snapshot(problem[1] ?? new Uint8Array())), ...rest] = work.map(
      ({ lane }) => lane,
    );
    this.lanes = [first, ...rest];
    const voxels = this.model?.text;
    for (const { marks } of this.lanes) {
      if (voxels) marks.set("colours", [{ kind: "colours", voxels, cages: [], axis: undefined }, 1]);
    }
    this.dimensions = first.scene.dimensions();
    this.completed = Promise.all(work.map(({ done }) => done)).then(() => (this.#isComplete = true));
  }

  get model(): NamedFile | undefined {
    return this.inputs.target ?? this.inputs.source;
  }

  /** Whether its models can be made again at another resolution. */
  get isScalable(): boolean {
    return [this.inputs.source, this.inputs.target].every((model) => !model || (model.isGenerated ?? model.original));
  }

  get name(): string {
    return problemName(this.model?.name ?? "");
  }

  /** What the files' names suggest is wrong with running this lane's trace on these models. */
  doubt(lane: Lane): string | undefined {
    return lane.plan
      ? undefined
      : wrongModels(lane.name, this.inputs.source?.name, this.inputs.target?.name, !lane.fault);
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
    withContext("Cannot plan", () => vetPlan(...problem, origin));
    return origin;
  }
  if (!holdsTraceText(origin)) {
    withContext(origin.name, () => vetTrace(origin.bytes));
    return origin;
  }
  try {
    const original = { ...origin, bytes: asUtf8(origin.bytes) as Bytes };
    return { ...origin, bytes: (await runJob(signal, "traceFromText", original.bytes)) as Bytes, original };
  } catch (cause) {
    throw new Error(`${origin.name}: ${messageOf(cause)}`, { cause });
  }
}
