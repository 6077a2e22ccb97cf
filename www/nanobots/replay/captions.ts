// Text about the step on show.
import type { PickedVoxel } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { stat } from "../../ui/controls";
import { formatCount, formatExcess, formatInteger } from "../../ui/format";
import type { Lane } from "../runs/lane";
import type { Viewer } from "./viewer";

function pickedNote({ voxel, filledBy }: PickedVoxel): string {
  const place = `Voxel (${voxel.join(", ")})`;
  if (!filledBy) return `${place} is part of the source model`;
  return `${place} was filled by bot ${filledBy.bot}${filledBy.isGroup ? "’s group" : ""} at step ${formatInteger(filledBy.step)}`;
}

/** What the picked voxel is, or else what the followed bot is doing. */
export function note({ picked, followed, lane }: Viewer): string | undefined {
  if (picked) return pickedNote(picked);
  const action = followed && lane?.action(followed);
  return action ? `Bot ${followed} is ${action}` : undefined;
}

export function stats(lane: Lane | undefined): TemplateResult {
  const { bots = [], isHigh, voxels = 0, energy = 0 } = lane?.status ?? {};
  return html`<dl class="stats">
    ${stat("Bots", String(bots.length))} ${stat("Field", isHigh ? "High" : "Low")}
    ${stat("Voxels", formatInteger(voxels))} ${stat("Energy", formatInteger(energy))}
  </dl>`;
}

function raceResult(ratio: number): TemplateResult | string {
  if (ratio < 1) return html`<span class="good">wins</span>`;
  return ratio > 1 ? `costs ${formatExcess(ratio)}` : "a tie";
}

/** Names a lane when there are two, and says how the race ends. */
export function caption(viewer: Viewer, index: number, isBare: boolean): TemplateResult | undefined {
  const [lane, rival] = [viewer.run?.lanes[index], viewer.run?.lanes[1 - index]];
  if (!lane) return undefined;
  const [ours, theirs] = [lane.totalEnergy, rival?.totalEnergy];
  const ratio = ours && theirs && ours / theirs;
  const verdict = lane.fault
    ? html`<span class="bad">fails at step ${formatInteger(lane.fault.step)}</span>`
    : ratio && raceResult(ratio);
  const text = html`<b>${lane.title}${verdict ? html` · ${verdict}` : nothing}</b>
    <span>${formatInteger(lane.status.energy)} after ${formatCount(lane.status.step, "step")}</span>`;
  if (isBare) return html`<p class="caption">${text}</p>`;
  return html`<button class="caption" aria-pressed=${lane === viewer.lane} @click=${() => viewer.selectLane(index)}>
    ${text}
  </button>`;
}

/** Whose trace is on show: a plan with any limit on its bots, or a file with the zip that it is in. */
export function traceCredit({ run, lane, runs }: Viewer): string | undefined {
  if (!run || !lane || (run.model?.hasBots && !lane.trace)) return undefined;
  const { crew } = run.settings;
  const limit = crew && lane.label.name !== "sweep" ? `, limited to ${formatCount(crew, "bot")}` : "";
  if (lane.label.kind !== "file") return `Cubelab’s plan: ${lane.title}${limit}`;
  const input = lane === run.lanes[0] ? run.inputs.trace : run.inputs.rival;
  return `Trace: ${runs.problems?.folderOf(typeof input === "object" ? input.file.url : undefined) ?? ""}${lane.title}`;
}

export function describeStep({ run, lane }: Viewer): string {
  if (!run || !lane) return "An empty construction site.";
  const { step, voxels, bots, energy } = lane.status;
  const time = `after step ${formatInteger(step)} of ${formatInteger(lane.steps)}`;
  return `${run.name}: ${formatCount(voxels, "voxel")} ${time}, with ${formatCount(bots.length, "bot")} and ${formatInteger(energy)} energy spent.`;
}
