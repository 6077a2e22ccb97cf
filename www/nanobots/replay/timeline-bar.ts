import { html, nothing, type TemplateResult } from "lit-html";
import { button, dropdown, toolButton } from "../../ui/controls";
import { formatInteger } from "../../ui/format";
import { transport } from "../../ui/timeline";
import type { Figure } from "../mode";
import { stats, traceCredit } from "./captions";
import { chart, chartKey } from "./chart";
import { speedsFor } from "./speeds";
import type { Viewer } from "./viewer";

/** Any country's separator may part the thousands, but nothing else. */
const WHOLE_NUMBER = /^(\d+|[1-9]\d{0,2}([\s,._'’]\d{3})+)$/;

/** The play controls below the picture. One press adds the chart, the figures, and finer control of time. */
export class TimelineBar {
  readonly #figure: Figure;
  readonly #viewer: Viewer;
  #isExpanded = false;

  constructor(figure: Figure, viewer: Viewer) {
    this.#figure = figure;
    this.#viewer = viewer;
  }

  focusStepField(): void {
    this.#expand(true);
    this.#figure.card.querySelector<HTMLElement>(".step input")?.focus();
  }

  /** `line` is the text above the controls. */
  template(line: TemplateResult | undefined): TemplateResult {
    const [viewer, isExpanded] = [this.#viewer, this.#isExpanded];
    const { playback, lane } = viewer;
    const speeds = new Map(
      speedsFor(playback.length, viewer.speed).map((speed) => [String(speed.stepsPerSecond), speed.title]),
    );
    return html`<div class="bar bottom replay ${isExpanded ? "expanded" : ""}" part="timeline">
      ${line}
      <div class="row">
        ${transport(viewer.transport, { playsBackwards: isExpanded })}
        ${chart(isExpanded ? lane?.overview.chart : undefined, playback, traceCredit(viewer))}
        ${toolButton("chart", "Chart and speed", () => this.#expand(!isExpanded), { isExpanded })}
      </div>
      <div class="more" ?hidden=${!isExpanded}>
        ${this.#figure.presentation.names("toolbar") ? nothing : stats(lane)} ${chartKey()}
        <div class="row">
          ${stepField(viewer)}
          <label class="speed"
            >Speed ${dropdown("Speed", speeds, String(viewer.speed), (value) => viewer.setSpeed(Number(value)))}</label
          >
          ${button("Layer by layer", () => viewer.toggleByLayer(), { isPressed: viewer.isByLayer, isAvailable: viewer.hasLayers, key: "M" })}
        </div>
      </div>
    </div>`;
  }

  #expand(isExpanded: boolean): void {
    this.#isExpanded = isExpanded;
    this.#figure.renderControls();
  }
}

function stepField(viewer: Viewer): TemplateResult {
  const { playback, lane } = viewer;
  const typeStep = (event: Event): void => {
    const field = event.currentTarget as HTMLInputElement;
    const isWhole = WHOLE_NUMBER.test(field.value.trim());
    field.setCustomValidity(isWhole ? "" : `Type a whole number from 0 to ${formatInteger(playback.length)}`);
    if (!field.reportValidity()) return;
    playback.jumpTo(Number(field.value.replace(/\D/g, "")));
    field.value = formatInteger(playback.step);
  };
  const beginTyping = (event: Event): void => {
    if (viewer.transport.direction) viewer.transport.pause();
    (event.currentTarget as HTMLInputElement).select();
  };
  // A faulty trace goes on past the steps that can be played, so their number is not its length.
  const isCutShort = lane?.fault && lane.steps === playback.length;
  return html`<label class="step">
    Step
    <input
      type="text"
      inputmode="numeric"
      aria-label="Step"
      size=${formatInteger(playback.length).length}
      .value=${formatInteger(playback.step)}
      @focus=${beginTyping}
      @change=${typeStep}
    />
    ${isCutShort ? nothing : `of ${formatInteger(playback.length)}`}
    ${lane?.fault ? html`<span class="bad">(fails at step ${formatInteger(lane.fault.step)})</span>` : nothing}
  </label>`;
}
