// What lies over the picture.
import { toneColour, type Picked } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { choice, counted, grouped, slider } from "../ui/controls";
import { styled, swatch } from "../ui/swatch";
import type { Lane } from "./run";
import type { Colours, Viewer } from "./viewer";

export const COLOURINGS: Record<Colours, string> = {
  model: "Own colours",
  height: "By height",
  bot: "By bot",
  time: "By time",
};

export function layerSlider(viewer: Viewer): TemplateResult {
  return html`<div class="layer-slider" part="legend">
    <span>Layer<b>${viewer.cut[1]}</b></span>
    ${slider("Layer", viewer.cutRange(1), viewer.cut[1], (layer) => viewer.cutAt(1, layer))}
  </div>`;
}

export function legend(viewer: Viewer, lane: Lane): TemplateResult {
  const { colouring } = viewer;
  return html`<div class="legend" part="legend">
    ${guard([colouring, lane.overview], () => scale(viewer, lane))}
    ${choice("Colour", new Map(viewer.colourings.map((name) => [name, COLOURINGS[name]])), colouring, (colouring) => viewer.change({ colouring }))}
  </div>`;
}

function scale(viewer: Viewer, { overview, steps }: Lane): TemplateResult | undefined {
  const { colouring } = viewer;
  if (colouring === "model") return undefined;
  const source =
    colouring !== "height" && viewer.run?.inputs.source ? swatch(toneColour(colouring, 0), "source") : nothing;
  if (colouring === "bot") {
    return html`<p class="swatches">
      ${source}${overview.builders.map((id) => swatch(toneColour("bot", id), String(id)))}
    </p>`;
  }
  const stops = [1, 64, 128, 191, 255].map((tone) => toneColour(colouring, tone));
  const [from, to] = colouring === "time" ? ["step 1", grouped(steps)] : ["y = 0", String(viewer.cutRange(1)[1])];
  return html`<p class="swatches">${source}</p>
    <p class="ramp">
      <i ${styled({ background: `linear-gradient(90deg, ${stops.join()})` })}></i><span>${from}</span><span>${to}</span>
    </p>`;
}

export function pickedNote({ voxel, filler }: Picked): string {
  const place = `Voxel (${voxel.join(", ")})`;
  if (!filler) return `${place} is part of the source model`;
  return `${place} was filled by bot ${filler.bot}${filler.isGroup ? "’s group" : ""} at step ${grouped(filler.step)}`;
}

/** Names a lane when there are two. */
export function caption(viewer: Viewer, index: number): TemplateResult | undefined {
  const lane = viewer.run?.lanes[index];
  return (
    lane &&
    html`<button class="caption" aria-pressed=${lane === viewer.lane} @click=${() => viewer.selectLane(index)}>
      <b>${lane.name}</b><span>${grouped(lane.moment.energy)} after ${counted(lane.moment.step, "step")}</span>
    </button>`
  );
}

export function describeMoment({ run, lane }: Viewer): string {
  if (!run || !lane) return "An empty construction site.";
  const { step, voxels, bots, energy } = lane.moment;
  const time = `after step ${grouped(step)} of ${grouped(lane.steps)}`;
  return `${run.name}: ${counted(voxels, "voxel")} ${time}, with ${counted(bots.length, "bot")} and ${grouped(energy)} energy spent.`;
}
