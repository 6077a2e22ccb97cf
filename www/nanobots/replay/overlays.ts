// What lies over the picture.
import { isTint, markColour, toneColour, type Picked } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { dropdown, slider } from "../../ui/controls";
import { formatCount, formatInteger } from "../../ui/format";
import { styled, swatch } from "../../ui/swatch";
import type { Lane } from "../runs/lane";
import { OVERLAYS, type Colours, type Overlay, type Viewer } from "./viewer";

/** The bots wear their colours too, and a longer key would cover them. */
const MOST_KEYS = 8;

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
  const overlays = viewer.overlays.filter((overlay) => lane.marks.get(overlay)?.[1]);
  const tint = overlays.filter((overlay) => isTint(overlay)).at(-1);
  const titles = new Map<Colours | Overlay, string>(viewer.colourings.map((name) => [name, COLOURINGS[name]]));
  if (tint) titles.set(tint, OVERLAYS[tint]);
  const keys = (): TemplateResult =>
    html`<p class="swatches">${overlays.filter((overlay) => !isTint(overlay) || overlay === tint).map(overlayKey)}</p>
      ${tint ? nothing : scale(viewer, lane)}`;
  return html`<div class="legend" part="legend">
    ${lane.isAtFault ? nothing : guard([viewer.colouring, lane.overview, viewer.overlays], keys)}
    ${dropdown("Colour", titles, tint ?? viewer.colouring, (name) => viewer.colourBy(name as Colours))}
  </div>`;
}

function overlayKey(overlay: Overlay): TemplateResult[] {
  const names =
    overlay === "surface" ? ["buried", "faces outside", "faces a hollow"] : isTint(overlay) ? [] : [overlay];
  return names.map((name, tone) => swatch(markColour(overlay, tone), name));
}

function scale(viewer: Viewer, { overview, steps }: Lane): TemplateResult | undefined {
  const { colouring } = viewer;
  if (colouring === "model") return undefined;
  const source =
    colouring !== "height" && viewer.run?.inputs.source ? swatch(toneColour(colouring, 0), "source") : nothing;
  if (colouring === "bot") {
    const ids = overview.builders.length > MOST_KEYS ? [] : overview.builders;
    return html`<p class="swatches">${source}${ids.map((id) => swatch(toneColour("bot", id), String(id)))}</p>`;
  }
  const stops = [1, 64, 128, 191, 255].map((tone) => toneColour(colouring, tone));
  const [from, to] = colouring === "time" ? ["step 1", formatInteger(steps)] : ["y = 0", String(viewer.cutRange(1)[1])];
  return html`<p class="swatches">${source}</p>
    <p class="ramp">
      <i ${styled({ background: `linear-gradient(90deg, ${stops.join()})` })}></i><span>${from}</span><span>${to}</span>
    </p>`;
}

function pickedNote({ voxel, filler }: Picked): string {
  const place = `Voxel (${voxel.join(", ")})`;
  if (!filler) return `${place} is part of the source model`;
  return `${place} was filled by bot ${filler.bot}${filler.isGroup ? "’s group" : ""} at step ${formatInteger(filler.step)}`;
}

/** What the picked voxel is, or else what the followed bot is doing. */
export function note({ picked, followed, lane }: Viewer): string | undefined {
  if (picked) return pickedNote(picked);
  const doing = followed && lane?.doing(followed);
  return doing ? `Bot ${followed} is ${doing}` : undefined;
}

function ending(ratio: number): TemplateResult | string {
  if (ratio < 1) return html`<span class="good">wins</span>`;
  return ratio > 1 ? `ends ${ratio.toLocaleString("en", { maximumSignificantDigits: 3 })}× as costly` : "a tie";
}

/** Names a lane when there are two, and says how the race ends. */
export function caption(viewer: Viewer, index: number): TemplateResult | undefined {
  const [lane, rival] = [viewer.run?.lanes[index], viewer.run?.lanes[1 - index]];
  if (!lane) return undefined;
  const [ours, theirs] = [lane.totalEnergy, rival?.totalEnergy];
  const ratio = ours && theirs && ours / theirs;
  const verdict = lane.fault
    ? html`<span class="bad">fails at step ${formatInteger(lane.fault.step)}</span>`
    : ratio && ending(ratio);
  return html`<button class="caption" aria-pressed=${lane === viewer.lane} @click=${() => viewer.selectLane(index)}>
    <b>${lane.title}${verdict ? html` · ${verdict}` : nothing}</b>
    <span>${formatInteger(lane.moment.energy)} after ${formatCount(lane.moment.step, "step")}</span>
  </button>`;
}

export function describeMoment({ run, lane }: Viewer): string {
  if (!run || !lane) return "An empty construction site.";
  const { step, voxels, bots, energy } = lane.moment;
  const time = `after step ${formatInteger(step)} of ${formatInteger(lane.steps)}`;
  return `${run.name}: ${formatCount(voxels, "voxel")} ${time}, with ${formatCount(bots.length, "bot")} and ${formatInteger(energy)} energy spent.`;
}
