// The controls of an import's preview.
import { markColour } from "#nanobots";
import type { Fill, Floating, Up } from "#solver";
import { html, nothing, type TemplateResult } from "lit-html";
import { dropdown } from "../../ui/controls";
import { formatCount } from "../../ui/format";
import { swatch } from "../../ui/swatch";
import { resolutionControl } from "../controls/resolution";
import type { Importer } from "./importer";

const UPS: Record<Up, string> = {
  x: "X up",
  y: "Y up",
  z: "Z up",
  "minus-x": "X down",
  "minus-y": "Y down",
  "minus-z": "Z down",
};
const FILLS: Record<Fill, string> = { solid: "Solid", shell: "Shell" };
const FLOATING: Record<Floating, string> = { tie: "Add struts", drop: "Drop loose parts" };

export function importSettings(importer: Importer): TemplateResult | typeof nothing {
  const { settings, shown } = importer;
  if (!shown) return nothing;
  const { resolution, leastResolution, up } = shown.result;
  return html`${resolutionControl(leastResolution, settings.resolution ?? resolution, (resolution) => importer.change({ resolution }))}
  ${dropdown("Up axis", UPS, settings.up ?? up, (up) => importer.change({ up }))}
  ${dropdown("Fill", FILLS, settings.fill, (fill) => importer.change({ fill }))}
  ${dropdown("Floating parts", FLOATING, settings.floating, (floating) => importer.change({ floating }))}`;
}

export function importReport({ shown }: Importer): TemplateResult | typeof nothing {
  if (!shown) return nothing;
  const { voxels, marks, warnings } = shown.result;
  return html`<div class="findings" role="status">
    <p class="swatches">
      <b>${formatCount(voxels, "voxel")}</b>
      ${marks.map(({ kind }) => swatch(markColour(kind, 1), kind))}
    </p>
    ${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
  </div>`;
}

/** What was read, and what was done to make it well-formed. */
export function importNotes({ shown }: Importer): TemplateResult | undefined {
  const name = shown?.source.word === undefined ? shown?.source.name : undefined;
  return shown && html`<p class="hint notes">${name && html`<b>${name}</b>`} ${shown.result.notes.join(" ")}</p>`;
}
