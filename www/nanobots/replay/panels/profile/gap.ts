import type { Plan } from "#solver";
import { html, nothing, type TemplateResult } from "lit-html";
import { help } from "../../../../exhibit/player";
import { messageOf } from "../../../../support/errors";
import { button } from "../../../../ui/controls";
import { formatCount, formatExcess, formatInteger } from "../../../../ui/format";
import type { Figure } from "../../../mode";
import type { Lane } from "../../../runs/lane";
import { hasSameModels } from "../../../runs/revisions";
import { planInTurn, type Run } from "../../../runs/run";

const PLANNER = "best";

function comparison(energy: number, planned: number): string {
  if (energy === planned) return "the same";
  if (energy > planned) return formatExcess(energy / planned);
  return `${(100 * (1 - energy / planned)).toLocaleString("en", { maximumSignificantDigits: 3 })}% less`;
}

/** Compares traces of one problem with Best's first plan, which is the same on every machine. */
export class PlannerGap {
  readonly #figure: Figure;
  readonly #run: Pick<Run, "inputs" | "settings">;
  /** The plan's totals, or why there is no plan. */
  #result: Pick<Plan, "energy" | "steps"> | string | undefined;
  #planning: AbortController | undefined;

  constructor(figure: Figure, { inputs, settings }: Run) {
    this.#figure = figure;
    this.#run = { inputs, settings };
  }

  isFor({ inputs, settings }: Run): boolean {
    return hasSameModels(inputs, this.#run.inputs) && settings.isLightning === this.#run.settings.isLightning;
  }

  stop(): void {
    this.#planning?.abort();
    this.#planning = undefined;
  }

  template(run: Run, lane: Lane): TemplateResult {
    const isReference = ({ label, plan }: Lane): boolean =>
      label.kind === "planner" && label.name === PLANNER && plan !== undefined && !run.settings.crew;
    if (isReference(lane)) return help("This is the first plan of Best, which other traces are compared with here.");
    const result = (this.#result ??= run.lanes.find(isReference)?.plan);
    if (result === undefined) {
      if (!run.isLarge) this.#plan(run);
      if (this.#planning) return html`<p class="aside" role="status">Planning…</p>`;
      const plan = (): void => {
        this.#plan(run);
        this.#figure.renderControls();
      };
      return html`${help("So large a model takes much time and memory to plan.")}
        <div class="row">${button("Plan and compare", plan)}</div>`;
    }
    if (typeof result === "string") return help(`There is no plan to compare it with: ${result}.`);
    const { totalEnergy, steps } = lane;
    const race = button("Race it", () => this.#figure.runs.compareWith(PLANNER));
    return html`<p class="gap">
        The first plan of Best takes ${formatInteger(result.energy)} energy in ${formatCount(result.steps, "step")}.
        ${totalEnergy ? html`This trace costs <b>${comparison(totalEnergy, result.energy)}</b>, in ${formatCount(steps, "step")}.` : nothing}
      </p>
      ${run.lanes.length > 1 ? nothing : html`<div class="row">${race}</div>`}`;
  }

  #plan(run: Run): void {
    if (this.#planning) return;
    const { signal } = (this.#planning = new AbortController());
    void this.#figure.runTask(async () => {
      this.#result = await planInTurn(run, { planner: PLANNER }, signal, () => undefined).then(
        ({ energy, steps }) => ({ energy, steps }),
        (error: unknown) => (signal.aborted ? undefined : messageOf(error)),
      );
      this.#figure.renderControls();
    });
  }
}
