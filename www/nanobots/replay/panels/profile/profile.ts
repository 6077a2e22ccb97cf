import { html, nothing, type TemplateResult } from "lit-html";
import { group, help } from "../../../../exhibit/player";
import { formatInteger } from "../../../../ui/format";
import type { Figure } from "../../../mode";
import type { Lane } from "../../../runs/lane";
import type { Run } from "../../../runs/run";
import type { Viewer } from "../../viewer";
import { energyByCause } from "./energy";
import { PlannerGap } from "./gap";
import { Schedule } from "./schedule";

/** Where the time and the energy of the trace on show went. */
export class ProfilePanel {
  readonly #figure: Figure;
  readonly #viewer: Viewer;
  #schedule: Schedule | undefined;
  #gap: PlannerGap | undefined;

  constructor(figure: Figure, viewer: Viewer) {
    this.#figure = figure;
    this.#viewer = viewer;
  }

  stopWorkers(): void {
    this.#stopSchedule();
    this.#gap?.stop();
  }

  template(run: Run, lane: Lane): TemplateResult {
    const { trace, steps, fault } = lane;
    if (this.#schedule?.lane !== lane) this.#stopSchedule();
    if (trace && steps > 0) this.#schedule ??= new Schedule(this.#figure, this.#viewer, run, lane, trace);
    if (!this.#gap?.isFor(run)) {
      this.#gap?.stop();
      this.#gap = new PlannerGap(this.#figure, run);
    }
    return html`${fault ? help(`This covers the trace up to its fault at step ${formatInteger(fault.step)}.`) : nothing}
    ${this.#schedule?.template()} ${trace ? group("Against our planner", this.#gap.template(run, lane)) : nothing}
    ${energyByCause(lane)}`;
  }

  #stopSchedule(): void {
    this.#schedule?.stop();
    this.#schedule = undefined;
  }
}
