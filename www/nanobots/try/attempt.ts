import { PilotScene, type AttemptStatus, type Button, type Choice } from "#pilot";
import type { Collection } from "../../state/collection";
import { withContext } from "../../support/errors";
import type { TraceFile } from "../files/open";
import type { Puzzle } from "./puzzle";
import { attemptId, type SavedAttempt } from "./saved-attempts";

/** What the `attempt` attribute or a link gives the reader to go on from. Without a `trace` that is the beginning. */
export interface Start {
  trace: TraceFile | undefined;
  /** Whether it is shown as given, even if the reader has gone on from there before. */
  isExact: boolean;
}

/** The reader's attempt at one puzzle. Every change is saved before it is shown. */
export class Attempt {
  readonly puzzle: Puzzle;
  readonly start: Start | undefined;
  readonly scene: PilotScene;
  status: AttemptStatus;
  /** Of the cheapest attempt that the reader has finished. */
  bestEnergy: bigint | undefined;
  hasSaveFailed = false;
  readonly #saved: Collection<SavedAttempt>;
  readonly #id: string;
  #entry: SavedAttempt | undefined;

  /** Throws if the puzzle cannot be attempted, or its start is not valid. */
  constructor(puzzle: Puzzle, start: Start | undefined, saved: Collection<SavedAttempt>) {
    const { source, target, settings, level } = (this.puzzle = puzzle);
    this.start = start;
    this.#saved = saved;
    this.#id = attemptId(puzzle, start && (start.trace?.bytes ?? new Uint8Array()));
    const problem = [source?.bytes, target?.bytes, settings.isLightning] as const;
    const scene = withContext(puzzle.name, () => new PilotScene(...problem, settings.crew, level && level.number - 1));
    try {
      const trace = start?.trace;
      if (trace) withContext(trace.file.name, () => scene.readTrace(trace.bytes));
    } catch (error) {
      scene.free();
      throw error;
    }
    this.scene = scene;
    this.status = scene.status();
    if (start?.isExact) saved.hold(this.#id, { ...saved.get(this.#id), actions: scene.text() });
    this.sync();
  }

  /** Takes up what another tab has saved. Returns whether that changes the attempt. */
  sync(): boolean {
    const [before, entry] = [this.#entry, this.#saved.get(this.#id)];
    this.#entry = entry;
    if (entry?.best !== before?.best) this.bestEnergy = this.#energyOf(entry?.best);
    if (!entry || entry.actions === before?.actions) return false;
    try {
      this.scene.readText(entry.actions);
    } catch {
      this.#saved.backUp(this.#id);
      return false;
    }
    this.status = this.scene.status();
    return true;
  }

  /** Returns the steps between which the action is animated. It must be one that is accepted. */
  act(choice: Choice, button: Button | undefined): [start: number, end: number] {
    const [start = 0, end = 0] = this.scene.act(choice, button);
    this.#save();
    return [start, end];
  }

  /** Undoes or redoes actions until `done` of them stand. */
  goTo(done: number): void {
    this.scene.goTo(done);
    this.#save();
  }

  restoreBest(): void {
    if (this.#entry?.best !== undefined) this.scene.readText(this.#entry.best);
    this.#save();
  }

  #energyOf(text: unknown): bigint | undefined {
    return typeof text === "string" ? this.scene.energyOf(text) : undefined;
  }

  #save(): void {
    const [actions, { isFinished, energy }] = [this.scene.text(), (this.status = this.scene.status())];
    const isBest = isFinished && (this.bestEnergy === undefined || energy < this.bestEnergy);
    if (isBest) this.bestEnergy = energy;
    this.#entry = { actions, best: isBest ? actions : this.#entry?.best };
    this.hasSaveFailed = !this.#saved.put(this.#id, this.#entry);
  }
}
