import { html, nothing, type TemplateResult } from "lit-html";
import type { OrbitControls } from "../../ui/orbit";
import { progressPill } from "../../ui/progress";
import type { Figure } from "../mode";

/** What every mode lays over its picture. Give `orbit` only while there is a model to look at. */
export function sceneControls(figure: Figure, orbit: OrbitControls | undefined): TemplateResult {
  const { runs } = figure;
  return html`${orbit?.buttons()} ${figure.cornerButtons()}
  ${runs.isBusy ? progressPill(runs.progress, () => runs.cancel()) : nothing} ${figure.notices.fallback()}`;
}
