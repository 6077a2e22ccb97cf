import type { Solution } from "#player";
import type { GameStatus } from "#tiles";
import type { DedicatedWorker } from "../../wasm/dedicated-worker";
import type { Figure } from "../figure";
import { setupOf, specOf } from "../game-spec";
import { QUICK_CELLS, SolverJob } from "./solver-job";
import { startSolver, type PlayerJobs } from "./workers";

export interface SolvedGame {
  solution: Solution;
  /** The worker that holds it. */
  run: DedicatedWorker<PlayerJobs>;
}

type Kind = "quick" | "requested";

/** The games that have been solved. One that the reader has waited for outlasts any number of quick ones. */
export class PerfectPlay {
  /** Whether hints and Auto go for the best chance of the next goal, rather than for points. */
  aimsAtTile = false;
  readonly #figure: Figure;
  readonly #jobs: Partial<Record<Kind, { setup: string; job: SolverJob<SolvedGame> }>> = {};

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  jobFor(status: GameStatus): SolverJob<SolvedGame> | undefined {
    return [this.#jobs.requested, this.#jobs.quick].find((entry) => entry?.setup === setupOf(status))?.job;
  }

  /** The game if it has been solved, or can be at once. An author's new tiles are not the ones that are solved for. */
  async solved(status: GameStatus): Promise<SolvedGame | undefined> {
    if (status.spawn !== undefined) return undefined;
    const isQuick = status.board.flat().length <= QUICK_CELLS;
    const job = this.jobFor(status) ?? (isQuick ? this.start(status, "quick") : undefined);
    if (job === this.#jobs.quick?.job) await job?.ended;
    return job?.value;
  }

  start(status: GameStatus, kind: Kind): SolverJob<SolvedGame> {
    this.#jobs[kind]?.job.cancel();
    const job = new SolverJob<SolvedGame>(
      this.#figure,
      async (life, bytes, onProgress) => {
        const run = await startSolver(life);
        return { run, solution: await run("solveGame", specOf(status), bytes, onProgress) };
      },
      kind === "requested",
    );
    this.#jobs[kind] = { setup: setupOf(status), job };
    return job;
  }

  dispose(): void {
    for (const { job } of Object.values(this.#jobs)) job.cancel();
  }
}
