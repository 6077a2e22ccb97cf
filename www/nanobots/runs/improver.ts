import { isAnytime, mostSearchers } from "#nanobots";
import type { Plan } from "#solver";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, iconButton } from "../../ui/controls";
import { formatCount, formatInteger } from "../../ui/format";
import { workerCount } from "../../wasm/workers";
import { runJob } from "../module";
import type { Loader } from "./loader";
import type { Run } from "./run";

/** Above this, a search takes more memory and battery than a phone should spend unasked. */
const MOST_UNASKED_RESOLUTION = 128;

interface Search {
  /** The energy of the plan on show, and then of each better one. */
  energies: number[];
  best?: Plan;
  /** 0 once it has ended. */
  workers: number;
  abort: AbortController;
}

/** Looks for a cheaper plan than the one on show, in several workers. The replay goes on meanwhile. */
export class Improver {
  current: Search | undefined;
  readonly #loader: Loader;
  readonly #onChange: () => void;
  /** Each search has its own seed, so that a second one tries other things. */
  #seed = 0;

  constructor(loader: Loader, onChange: () => void) {
    this.#loader = loader;
    this.#onChange = onChange;
  }

  canImprove(run: Run | undefined): boolean {
    return run?.lanes[0]?.plan !== undefined && isAnytime(run.settings.planner);
  }

  /** A search that nobody asked for only offers what it finds, since the reader may be in the middle of a trace. */
  async search(run: Run | undefined, isAsked: boolean, seconds?: number): Promise<void> {
    const shown = run?.lanes[0]?.plan;
    if (!run || !shown || !this.canImprove(run) || seconds === 0) return;
    if (!isAsked && run.dimensions.resolution > MOST_UNASKED_RESOLUTION) return;
    this.drop();
    const workers = Math.min(workerCount(), mostSearchers(run.dimensions.resolution));
    const search: Search = { energies: [shown.energy], workers, abort: new AbortController() };
    const hear = (plan: Plan): void => {
      if (plan.energy >= (search.best?.energy ?? shown.energy)) return;
      search.best = plan;
      search.energies.push(plan.energy);
      this.#onChange();
    };
    const seed = this.#seed++;
    const jobs = Array.from({ length: search.workers }, (_, searcher) =>
      runJob(
        search.abort.signal,
        "improvePlan",
        ...run.problem,
        { ...run.settings, seed, searcher },
        shown.trace,
        seconds,
        hear,
      ),
    );
    this.current = search;
    this.#onChange();
    // One worker that runs out of memory need not waste what the others find.
    const outcomes = await Promise.allSettled(jobs);
    if (this.current !== search) return;
    search.workers = 0;
    if (isAsked && search.best) this.keep();
    else if (!search.best && (!isAsked || seconds !== undefined)) this.drop();
    this.#onChange();
    if (isAsked && outcomes.every(({ status }) => status === "rejected")) await Promise.all(jobs);
  }

  /** Stops, and shows the best plan so far. */
  keep(): void {
    const best = this.current?.best;
    this.drop();
    if (best) this.#loader.adopt(best);
  }

  drop(): void {
    if (!this.current) return;
    this.current.abort.abort();
    this.current = undefined;
    this.#onChange();
  }
}

export function improvementPill(improver: Improver): TemplateResult | typeof nothing {
  if (!improver.current) return nothing;
  const { energies, workers, best } = improver.current;
  const [first = 0, last = 0] = [energies[0], energies.at(-1)];
  const stairs = energies.map(
    (energy, index) => `V${(24 * (first - energy)) / (first - last || 1)}H${(64 * (index + 1)) / energies.length}`,
  );
  const doing =
    workers > 0 ? `Searching in ${formatCount(workers, "worker")}` : best ? "A cheaper plan" : "Nothing cheaper found";
  return html`<div class="working improving">
    ${best ? html`<svg class="falling" viewBox="0 0 64 24" preserveAspectRatio="none" aria-hidden="true"><path d="M0 0${stairs.join("")}" /></svg>` : nothing}
    <span role="status"
      ><small>${doing}</small
      ><b>${formatInteger(last)}</b>
      ${best ? html`<span class="good">−${(100 * (1 - last / first)).toFixed(1)}%</span>` : nothing}</span
    >
    ${workers > 0 || best ? button(workers > 0 ? "Stop and keep the best" : "Keep it", () => improver.keep(), { text: workers > 0 ? "Stop and keep" : undefined, isPrimary: Boolean(best) }) : nothing}
    ${workers > 0 ? nothing : iconButton("close", "Close", () => improver.drop())}
  </div>`;
}
