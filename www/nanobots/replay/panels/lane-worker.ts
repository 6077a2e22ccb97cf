import solverBinary from "#solver.wasm";
import { compiler } from "../../../wasm/compile";
import { dedicatedWorkers, type DedicatedWorker } from "../../../wasm/dedicated-worker";
import type { Figure } from "../../mode";

type Jobs = typeof import("../../solver-jobs");
export type SolverWorker = DedicatedWorker<Jobs>;

const startWorker = dedicatedWorkers<Jobs>(() => import("../../solver-jobs?worker"), compiler(solverBinary));

/** A worker that holds one lane's trace, and answers questions on it. The controls are rendered after each answer. */
export class LaneWorker<Summary> {
  /** What opening the trace gave. */
  summary: Summary | undefined;
  readonly #figure: Figure;
  readonly #life = new AbortController();
  /** Absent while it starts or answers, and after a failure. */
  #idle: SolverWorker | undefined;

  constructor(figure: Figure, open: (worker: SolverWorker) => Promise<Summary>) {
    this.#figure = figure;
    void figure.runTask(async () => {
      const worker = await startWorker(this.#life.signal);
      this.summary = await open(worker);
      this.#rest(worker);
    });
  }

  /** Does nothing while the worker is busy. The render that follows its answer can ask again, for the latest step. */
  ask(question: (worker: SolverWorker) => Promise<void>): void {
    const [worker, figure] = [this.#idle, this.#figure];
    if (!worker) return;
    this.#idle = undefined;
    const answered = question(worker).then(() => this.#rest(worker));
    const report = (): Promise<void> => figure.runTask(() => answered);
    // While it plays there is always another question, and `ready` must not wait for them all.
    if (figure.timeline?.isMoving) answered.catch(report);
    else void report();
  }

  stop(): void {
    this.#life.abort();
  }

  #rest(worker: SolverWorker): void {
    this.#idle = worker;
    this.#figure.renderControls();
  }
}
