import { isPlanner, type Mark, type MarkKind, type Moment, type NanobotsScene, type Overview } from "#nanobots";
import type { FaultReport, Order, Plan, Topic } from "#solver";
import { yieldToBrowser, inSlices } from "../../support/pacing";
import { capitalised } from "../../ui/format";
import { runJob } from "../module";
import type { NamedFile } from "./files";

export type Problem = [source: Uint8Array | undefined, target: Uint8Array | undefined, isLightning: boolean];

/** One trace of a problem. Until it has been checked it has no steps, and shows the start. */
export class Lane {
  readonly name: string;
  readonly scene: NanobotsScene;
  /** All that could be laid over the picture, each with how many things it shows. */
  readonly marks = new Map<MarkKind, [Mark, number]>();
  steps = 0;
  trace: Uint8Array | undefined;
  /** Absent for a trace from a file. */
  plan: Plan | undefined;
  /** Why the trace stops short. */
  fault: FaultReport | undefined;
  overview: Overview;
  moment: Moment;
  #shownMarks: Mark[] = [];

  constructor(name: string, scene: NanobotsScene) {
    this.name = name;
    this.scene = scene;
    this.overview = scene.overview();
    this.moment = scene.moment(0);
  }

  /** A file's name, or a planner's as the menus have it. */
  get title(): string {
    return isPlanner(this.name) ? capitalised(this.name) : this.name;
  }

  /** The picture is then grey but for what is wrong. */
  get isAtFault(): boolean {
    return this.fault !== undefined && this.moment.step === this.steps;
  }

  /** Of a valid trace. */
  get totalEnergy(): number | undefined {
    return this.trace && !this.fault ? this.overview.chart.at(-1)?.energy : undefined;
  }

  /** A mark is decoded only once it is wanted. Of several tints, the latest shows. */
  showMarks(kinds: MarkKind[]): void {
    const wanted = kinds.flatMap((kind) => this.marks.get(kind)?.[0] ?? []);
    const kept = this.#shownMarks.findIndex((mark, index) => mark !== wanted[index]);
    const stale = kept < 0 ? this.#shownMarks.length : kept;
    for (const mark of this.#shownMarks.slice(stale)) this.scene.removeMark(mark.kind);
    for (const mark of wanted.slice(stale)) this.scene.addMark(mark);
    this.#shownMarks = wanted;
  }

  /** What an active bot is about to do: the plan's reason if it has one, and otherwise its command in words. */
  doing(id: number): string | undefined {
    const { bots, doings, step } = this.moment;
    const plain = doings[bots.findIndex((bot) => bot.id === id)];
    const story = this.plan?.stories[id];
    if (!plain || !story) return plain || undefined;
    let [low, high] = [0, story.length / 2];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((story[2 * middle] ?? 0) <= step) low = middle + 1;
      else high = middle;
    }
    return this.plan?.sentences[story[2 * low - 1] ?? -1]?.[0] ?? plain;
  }

  /** The longest stretch that a bot spends on `topic`. */
  longest(topic: Topic): { bot: number; step: number; length: number } | undefined {
    let found: ReturnType<Lane["longest"]>;
    for (const [bot, story] of this.plan?.stories.entries() ?? []) {
      for (let at = 0; at + 2 < story.length; at += 2) {
        const [step = 0, sentence = 0, end = 0] = story.subarray(at, at + 3);
        const isLonger = end - step > (found?.length ?? 0);
        if (isLonger && this.plan?.sentences[sentence]?.[1] === topic) found = { bot, step, length: end - step };
      }
    }
    return found;
  }

  /** A worker plans or checks the trace, and this thread scouts it. `onProgress` hears how far the planning is. */
  async complete(
    problem: Problem,
    origin: NamedFile | Order,
    signal: AbortSignal,
    onProgress: (share: number) => void,
  ): Promise<void> {
    await yieldToBrowser(signal);
    const { bytes, plan } = "bytes" in origin ? origin : await planned(problem, origin, signal, onProgress);
    signal.throwIfAborted();
    onProgress(1);
    this.scene.load(bytes);
    await yieldToBrowser(signal);
    // The simulator has accepted a plan already.
    const text = "bytes" in origin ? origin.original?.bytes : undefined;
    const verdict = plan
      ? { steps: plan.steps, fault: undefined }
      : runJob(signal, "checkTrace", ...problem, bytes, text);
    const [{ steps, fault }] = await Promise.all([verdict, this.#scout(signal)]);
    signal.throwIfAborted();
    this.scene.endAt(steps, fault?.clue);
    await this.#scout(signal);
    Object.assign(this, { steps, plan, trace: bytes, fault });
    for (const entry of plan?.marks ?? []) this.marks.set(entry[0].kind, entry);
    this.overview = this.scene.overview();
  }

  async #scout(signal: AbortSignal): Promise<void> {
    await yieldToBrowser(signal);
    await inSlices(() => this.scene.scoutAhead(), signal);
  }
}

async function planned(
  problem: Problem,
  order: Order,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<{ bytes: Uint8Array; plan: Plan }> {
  onProgress(0);
  const plan = await runJob(signal, "makePlan", ...problem, order, onProgress);
  return { bytes: plan.trace, plan };
}
