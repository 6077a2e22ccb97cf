import { html, nothing, type TemplateResult } from "lit-html";
import type { Stage } from "../../stage/stage";
import { caption } from "./captions";
import { layerSlider, legend } from "./legend";
import type { Viewer } from "./viewer";

/** The replay's pictures, one for each lane, with all that lies over them. */
export function replayScene(viewer: Viewer, stages: readonly Stage[], isBare: boolean): TemplateResult {
  const { lane, run, runs } = viewer;
  const isComparing = (run?.lanes.length ?? 0) > 1;
  const picture = ({ canvas }: Stage, index: number): TemplateResult =>
    html`<div class="lane" ?hidden=${index > 0 && !isComparing}>
      ${canvas} ${isComparing ? caption(viewer, index, isBare) : nothing}
    </div>`;
  return html`<div class="lanes ${isComparing ? "race" : ""}">${stages.map(picture)}</div>
    ${lane ? html`${layerSlider(viewer)} ${legend(viewer, lane)}` : nothing}
    ${lane || runs.isBusy ? nothing : html`<p class="notice">Choose a model above, or drop one here.</p>`}`;
}
