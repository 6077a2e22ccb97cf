// The layer slider and the colour legend, which lie over the picture. The style sheet hides the slider and the menu
// while the panel has their like.
import { isTint, overlayColour, toneColour } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { dropdown, uprightSlider } from "../../ui/controls";
import { formatInteger } from "../../ui/format";
import { styled, swatch } from "../../ui/swatch";
import type { Lane } from "../runs/lane";
import { OVERLAYS, type Colours, type PlanOverlay, type Viewer } from "./viewer";

/** A longer legend would cover the picture. */
const MAX_SWATCHES = 8;

export const COLOURINGS: Record<Colours, string> = {
  model: "Materials",
  height: "Height",
  bot: "Bot",
  time: "Time",
};

export function layerSlider(viewer: Viewer): TemplateResult {
  return html`<div class="layer-slider" part="legend" data-overlay>
    <span>Layer<b>${viewer.cut[1]}</b></span>
    ${uprightSlider("Layer", viewer.cutRange(1), viewer.cut[1], (layer) => viewer.cutAt(1, layer))}
  </div>`;
}

export function legend(viewer: Viewer, lane: Lane): TemplateResult {
  const overlays = viewer.overlays.filter((overlay) => lane.overlays.get(overlay)?.[1]);
  const tint = overlays.filter((overlay) => isTint(overlay)).at(-1);
  const titles = new Map<Colours | PlanOverlay, string>(
    viewer.colourings.map((name) => [name, name === "model" ? COLOURINGS[name] : `By ${name}`]),
  );
  if (tint) titles.set(tint, OVERLAYS[tint]);
  const keys = (): TemplateResult =>
    html`<p class="swatches">
        ${overlays.filter((overlay) => !isTint(overlay) || overlay === tint).map((overlay) => overlayKey(overlay, lane))}
      </p>
      ${tint ? nothing : scale(viewer, lane)}`;
  return html`<div class="legend" part="legend" data-overlay>
    ${lane.isAtFault ? nothing : guard([viewer.colouring, lane.overview, viewer.overlays], keys)}
    ${dropdown("Colour", titles, tint ?? viewer.colouring, (name) => viewer.colourBy(name as Colours))}
  </div>`;
}

/** `text`, with the bot's colour if the picture gives it one. */
export function botName({ colouring }: Viewer, id: number, text: string): TemplateResult | string {
  return colouring === "bot" ? swatch(toneColour("bot", id), text) : text;
}

function overlayKey(overlay: PlanOverlay, lane: Lane): TemplateResult[] {
  const depth = lane.overlays.get(overlay)?.[0].depth ?? 0;
  // The colours repeat after three depths.
  const depthKey = (tone: number): TemplateResult =>
    swatch(overlayColour(overlay, tone), `depth ${tone}${tone + 3 > depth ? "" : `, ${tone + 3}…`}`);
  if (depth > 1) return [1, 2, 3].slice(0, depth).map(depthKey);
  const names =
    overlay === "surface" ? ["buried", "faces outside", "faces a hollow"] : isTint(overlay) ? [] : [overlay];
  return names.map((name, tone) => swatch(overlayColour(overlay, tone), name));
}

function scale(viewer: Viewer, { overview, steps }: Lane): TemplateResult | undefined {
  const { colouring } = viewer;
  if (colouring === "model") return undefined;
  const source =
    colouring !== "height" && viewer.run?.inputs.source ? swatch(toneColour(colouring, 0), "source") : nothing;
  if (colouring === "bot") {
    const ids = overview.builders.length > MAX_SWATCHES ? [] : overview.builders;
    return html`<p class="swatches">${source}${ids.map((id) => swatch(toneColour("bot", id), String(id)))}</p>`;
  }
  const stops = [1, 64, 128, 191, 255].map((tone) => toneColour(colouring, tone));
  const [from, to] = colouring === "time" ? ["step 1", formatInteger(steps)] : ["y = 0", String(viewer.cutRange(1)[1])];
  return html`<p class="swatches">${source}</p>
    <p class="ramp">
      <i ${styled({ background: `linear-gradient(90deg, ${stops.join()})` })}></i><span>${from}</span><span>${to}</span>
    </p>`;
}
