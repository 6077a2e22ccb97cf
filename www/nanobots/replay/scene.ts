import { html, nothing, type TemplateResult } from "lit-html";
import type { Stage } from "../../stage/stage";
import { button } from "../../ui/controls";
import type { Improver } from "../runs/improver";
import { caption, note } from "./captions";
import { improvementPill } from "./improvement";
import { layerSlider, legend } from "./legend";
import type { Viewer } from "./viewer";

/** The replay's pictures, one for each lane, with all that lies over them. */
export function replayScene(viewer: Viewer, improver: Improver, stages: readonly Stage[]): TemplateResult {
  const { lane, run, runs } = viewer;
  const isComparing = (run?.lanes.length ?? 0) > 1;
  const picture = ({ canvas }: Stage, index: number): TemplateResult =>
    html`<div class="lane" ?hidden=${index > 0 && !isComparing}>
      ${canvas} ${isComparing ? caption(viewer, index) : nothing}
    </div>`;
  const restart = button("Start again", () => runs.compareWith(run?.inputs.rival));
  const whenIdle = html`${lane ? nothing : html`<p class="notice">Choose a model above, or drop one here.</p>`}
  ${run?.isStopped ? html`<div class="working">Cancelled. ${restart}</div>` : nothing} ${improvementPill(improver)}`;
  return html`<div class="lanes">${stages.map(picture)}</div>
    ${lane ? html`${layerSlider(viewer)} ${legend(viewer, lane)}` : nothing}
    <p class="note" role="status" aria-live=${viewer.picked ? "polite" : "off"}>${note(viewer) ?? nothing}</p>
    ${runs.isBusy ? nothing : whenIdle}`;
}
