// Turns files into traces that have been checked and can be sought through.
import { NanobotsScene, vetModel, vetPlan, vetTrace, type Dimensions, type Moment, type Overview } from "#core";
import { blaming, describe } from "../runtime/errors";
import { breathe, inSlices } from "../runtime/pacing";
import { asUtf8 } from "../runtime/text";
import { runJob } from "../worker/client";
import { holdsTraceText, problemName, type NamedFile } from "./files";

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
}

type Problem = [source: Uint8Array | undefined, target: Uint8Array | undefined, isLightning: boolean];

/** One trace of a problem. Until it has been checked it has no steps, and shows the start. */
export class Lane {
  readonly name: string;
  readonly scene: NanobotsScene;
  steps = 0;
  /** Why the trace stops short. */
  fault: string | undefined;
  overview: Overview;
  moment: Moment;

  constructor(name: string, scene: NanobotsScene) {
    this.name = name;
    this.scene = scene;
    this.overview = scene.overview();
    this.moment = scene.moment(0);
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
  readonly lanes: Lane[];
  readonly dimensions: Dimensions;
  /** Resolves when every lane has been checked. */
  readonly completed: Promise<unknown>;
  readonly #abort = new AbortController();

  /** Throws, before anything on show is replaced, if a file is of no use. */
  static async open(inputs: Inputs, { planner, isLightning }: Settings, signal: AbortSignal): Promise<Run> {
    await breathe(signal);
    const { source, target, trace, rival } = inputs;
    const [, targetHasBots] = [source, target].map(
      (model) => model && blaming(model.name, () => vetModel(model.bytes)),
    );
    const problem: Problem = [source?.bytes, target?.bytes, isLightning];
    const isSnapshot = targetHasBots === true && !source && !trace && !rival;
    const origins = isSnapshot ? [] : [trace ?? planner, ...(rival ? [rival] : [])];
    await breathe(signal);
    const vetted = await Promise.all(origins.map((origin) => vetOrigin(origin, problem, signal)));
    await breathe(signal);
    return new Run(inputs, problem, vetted);
  }

  private constructor(inputs: Inputs, problem: Problem, origins: (NamedFile | string)[]) {
    this.inputs = inputs;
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
    this.dimensions = first.scene.dimensions();
    this.completed = Promise.all(work.map(({ done }) => done));
  }

  get model(): NamedFile | undefined {
    return this.inputs.target ?? this.inputs.source;
  }

  get name(): string {
    return problemName(this.model?.name ?? "");
  }

  close(): void {
    this.#abort.abort();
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
