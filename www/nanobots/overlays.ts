// What lies over the picture.
import { toneColour, type Colouring, type Picked } from "#core";
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { choice, grouped, slider } from "../ui/controls";
import { styled, swatch } from "../ui/swatch";
import type { Lane } from "./run";
import type { Viewer } from "./viewer";

export const COLOURINGS: Record<Colouring, string> = { height: "By height", bot: "By bot", time: "By time" };

export function layerSlider(viewer: Viewer): TemplateResult {
  return html`<div class="layer-slider">
    <span>Layer<b>${viewer.cut[1]}</b></span>
    ${slider("Layer", viewer.cutRange(1), viewer.cut[1], (layer) => viewer.cutAt(1, layer))}
  </div>`;
}

export function legend(viewer: Viewer, lane: Lane): TemplateResult {
  const { colouring } = viewer;
  return html`<div class="legend">
    ${guard([colouring, lane.overview], () => scale(viewer, lane))}
    ${choice("Colour", COLOURINGS, colouring, (colouring) => viewer.change({ colouring }))}
  </div>`;
}

function scale(viewer: Viewer, { overview, steps }: Lane): TemplateResult {
  const { colouring } = viewer;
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
