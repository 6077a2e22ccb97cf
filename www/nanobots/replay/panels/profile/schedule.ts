import type { ProfileTotals } from "#solver";
import { html, nothing, type TemplateResult } from "lit-html";
import { group, help } from "../../../../exhibit/player";
import { iconButton, slider } from "../../../../ui/controls";
import { formatCount, formatInteger } from "../../../../ui/format";
import type { Figure } from "../../../mode";
import type { Lane } from "../../../runs/lane";
import type { Run } from "../../../runs/run";
import type { Viewer } from "../../viewer";
import { LaneWorker } from "../lane-worker";
import { MAX_COLUMNS, plot, TASKS } from "./chart";

/** The closest view has this many steps, and each wider one `ZOOM` times as many. */
const MIN_SPAN = 32;
const ZOOM = 8;
const MAX_LABELS = 8;

/** Neither a little nor nearly all is rounded to none or all. */
function percent(part: number, whole: number): string {
  const share = Math.round((100 * part) / whole);
  return share === 0 && part > 0 ? "<1%" : share === 100 && part < whole ? ">99%" : `${share}%`;
}

const key = (kind: string): TemplateResult => html`<i class="key" data-kind=${kind}></i>`;

/** What each bot of a lane does in each step, and which steps need High. */
export class Schedule {
  readonly lane: Lane;
  readonly #figure: Figure;
  readonly #viewer: Viewer;
  readonly #worker: LaneWorker<ProfileTotals>;
  /** The steps in view at each zoom, the whole trace first. */
  readonly #spans: number[];
  #zoom = 0;
  #shown: { zoom: number; range: [number, number]; pictures: [TemplateResult, TemplateResult] } | undefined;

  constructor(figure: Figure, viewer: Viewer, run: Run, lane: Lane, trace: Uint8Array) {
    this.lane = lane;
    this.#figure = figure;
    this.#viewer = viewer;
    this.#worker = new LaneWorker(figure, (worker) => worker("openProfile", ...run.problem, trace, lane.steps));
    this.#spans = [lane.steps];
    for (let span = MIN_SPAN; 2 * span <= lane.steps; span *= ZOOM) this.#spans.splice(1, 0, span);
  }

  stop(): void {
    this.#worker.stop();
  }

  template(): TemplateResult {
    const totals = this.#worker.summary;
    if (totals) this.#follow(totals);
    if (!totals || !this.#shown) return html`<p class="aside" role="status">Going through the trace…</p>`;
    const { range, pictures } = this.#shown;
    const { bots, tasks, neededHigh, needlessHigh } = totals;
    const hasHigh = neededHigh + needlessHigh > 0;
    const botSteps = tasks.reduce((sum, count) => sum + count);
    const every = Math.ceil(bots.length / MAX_LABELS);
    const step = Math.max(range[0], Math.min(range[1], this.lane.status.step));
    const share = ([kind, title]: (typeof TASKS)[number], index: number): TemplateResult | typeof nothing =>
      tasks[index] ? html`<li>${key(kind)}${title} <b>${percent(tasks[index], botSteps)}</b></li>` : nothing;
    return html`<div class="group">
        <div class="chart-title">
          <p class="title">What each bot does</p>
          ${this.#spans.length > 1 ? html`${this.#zoomButton("zoomOut", "More steps", -1)}${this.#zoomButton("zoomIn", "Fewer steps", 1)}` : nothing}
        </div>
        <div class="schedule" .style=${`--bots: ${bots.length}`}>
          <div class="ids" aria-hidden="true">
            ${hasHigh ? html`<span class="strip">High</span>` : nothing}
            ${bots.map((id, row) => html`<span>${row === 0 || (row + 1) % every === 0 ? id : ""}</span>`)}
          </div>
          <div class="plots">
            ${hasHigh ? html`<div class="strip">${pictures[0]}</div>` : nothing} ${pictures[1]}
            ${slider("Step in the chart", range, step, (step) => this.#viewer.playback.jumpTo(step))}
          </div>
          <p class="axis"><span>Step ${formatInteger(range[0])}</span><span>${formatInteger(range[1])}</span></p>
        </div>
        <ul class="shares">
          ${TASKS.map(share)}
        </ul>
      </div>
      ${group("High harmonics", hasHigh ? this.#high(totals) : help("No step is in High."))}`;
  }

  #high({ neededHigh, needlessHigh, needlessEnergy }: ProfileTotals): TemplateResult {
    const goToNext = (isNeeded: boolean): void =>
      this.#worker.ask(async (worker) => {
        const step = await worker("nextHigh", isNeeded, this.lane.status.step + 1);
        // What counts is the matter that the step begins with.
        if (step !== undefined) this.#viewer.playback.jumpTo(step - 1);
      });
    const row = (kind: string, steps: number, text: string): TemplateResult =>
      html`<div class="high-steps">
        ${key(kind)}
        <p><b>${formatCount(steps, "step")} ${kind}</b> <span class="aside">${text}</span></p>
        ${iconButton("next", `Next ${kind} High`, () => goToNext(kind === "needed"), { isAvailable: steps > 0 })}
      </div>`;
    const { totalEnergy } = this.lane;
    const share = totalEnergy ? `, ${percent(needlessEnergy, totalEnergy)} of all` : "";
    const waste = needlessHigh > 0 ? ` Low would save ${formatInteger(needlessEnergy)} energy${share}.` : "";
    return html`${row("needed", neededHigh, "Matter floats when the step begins.")}
    ${row("needless", needlessHigh, `Nothing floats.${waste}`)}`;
  }

  #zoomButton(icon: "zoomIn" | "zoomOut", label: string, way: number): TemplateResult {
    const zoom = (): void => {
      this.#zoom += way;
      this.#figure.renderControls();
    };
    return iconButton(icon, label, zoom, { isAvailable: this.#zoom + way in this.#spans });
  }

  /** Turns the page when the replay leaves the steps in view. */
  #follow({ bots }: ProfileTotals): void {
    const [{ steps, status }, zoom, shown] = [this.lane, this.#zoom, this.#shown];
    if (shown?.zoom === zoom && status.step >= shown.range[0] && status.step <= shown.range[1]) return;
    const span = this.#spans[zoom] ?? steps;
    const start = Math.min(span * Math.floor(status.step / span), steps - span);
    this.#worker.ask(async (worker) => {
      const data = await worker("profileChart", start, start + span, MAX_COLUMNS);
      this.#shown = { zoom, range: [start, start + span], pictures: plot(data, bots.length) };
    });
  }
}
