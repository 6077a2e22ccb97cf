import { isAnytime, searchMemory } from "#nanobots";
import type { Plan } from "#solver";
import { memoryBudget, workerCount } from "../../wasm/workers";
import { runSolver } from "../modules";
import type { RunStore } from "./store";

const ROUNDS = 2;

interface Search {
  /** The energy of the plan on show, and then of each better one. */
  energies: number[];
  best?: Plan;
  /** 0 once it has ended. */
  workers: number;
  abort: AbortController;
  /** False if the `seconds` attribute asked for it. */
  isReaders: boolean;
}

/** Looks for a cheaper plan than the one on show, in several workers. The replay goes on meanwhile. */
export class Improver {
  current: Search | undefined;
  readonly #runs: RunStore;
  readonly #onChange: () => void;
  /** Each search has its own seed, so that a second one tries other things. */
  #seed = 0;

  constructor(runs: RunStore, onChange: () => void) {
    this.#runs = runs;
    this.#onChange = onChange;
  }

  get canImprove(): boolean {
    const { run } = this.#runs;
    return run?.isPlanned === true && run.lanes[0]?.totalEnergy !== undefined && isAnytime(run.settings.planner);
  }

  /** Unless the reader asked, a better plan is only offered, since they may be in the middle of the current one. */
  async search(isAsked: boolean, seconds?: number): Promise<void> {
    const { run } = this.#runs;
    const { trace, totalEnergy: energy } = run?.lanes[0] ?? {};
    if (!run || !trace || !energy || !this.canImprove || seconds === 0) return;
    if (!isAsked && run.isLarge) return;
    const workers = Math.min(workerCount(), Math.floor(memoryBudget() / searchMemory(run.dimensions.resolution)));
    if (workers === 0) throw new Error("A search on so large a model needs more memory than this device allows.");
    this.cancel();
    const search: Search = {
      energies: [energy],
      workers,
      abort: new AbortController(),
      isReaders: seconds === undefined,
    };
    const onPlan = (plan: Plan): void => {
      if (plan.energy >= (search.best?.energy ?? energy)) return;
      search.best = plan;
      search.energies.push(plan.energy);
      this.#onChange();
    };
    const seed = this.#seed++;
    this.current = search;
    this.#onChange();
    // A busy worker cannot take messages, so several share their best plan by starting again from it.
    const count = workers > 1 ? ROUNDS : 1;
    let jobs: Promise<void>[] = [];
    let hasFailed = false;
    for (let index = 0; index < count && !hasFailed; index++) {
      jobs = Array.from({ length: workers }, (_, worker) =>
        runSolver(
          search.abort.signal,
          "improvePlan",
          ...run.problem,
          { ...run.settings, seed, searcher: index * workers + worker },
          search.best?.trace ?? trace,
          { seconds, index, count },
          onPlan,
        ),
      );
      // One worker that runs out of memory need not waste what the others find.
      hasFailed = (await Promise.allSettled(jobs)).every(({ status }) => status === "rejected");
      if (this.current !== search) return;
    }
    search.workers = 0;
    if (isAsked && search.best) this.keep();
    else if (!search.best && (!isAsked || seconds !== undefined)) this.cancel();
    this.#onChange();
    if (isAsked && hasFailed) await Promise.all(jobs);
  }

  /** Stops, and shows the best plan so far. */
  keep(): void {
    const { best, isReaders = true } = this.current ?? {};
    this.cancel();
    if (best) this.#runs.adopt(best, isReaders);
  }

  cancel(): void {
    if (!this.current) return;
    this.current.abort.abort();
    this.current = undefined;
    this.#onChange();
  }
}
