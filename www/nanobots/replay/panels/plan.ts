import { html, nothing, type TemplateResult } from "lit-html";
import { group, help } from "../../../exhibit/player";
import { button, checkbox, dropdown } from "../../../ui/controls";
import { capitalised, formatCount, formatInteger } from "../../../ui/format";
import { crewControl, energyCurve, shardingControl } from "../../controls/crew";
import { traceDownload } from "../../controls/downloads";
import { resolutionControl } from "../../controls/resolution";
import { OVERLAYS, type PlanOverlay, type Viewer } from "../viewer";
import type { Figure } from "../../mode";
import type { Improver } from "../../runs/improver";
import type { Lane } from "../../runs/lane";

const PLANNERS: Record<string, [title: string, method: string]> = {
  best: ["Best", "Groups of bots fill whole lines, planes and boxes at once."],
  pillars: ["Pillars", "Pairs of bots fill vertical lines."],
  worms: ["Worms", "Each bot builds its own shard from the floor up, a voxel at a time."],
  sweep: ["Sweep", "One bot crosses every voxel in High, as in the contest’s default trace."],
};
const TITLES = Object.fromEntries(Object.entries(PLANNERS).map(([name, [title]]) => [name, title]));
/** Below this, a gallery model is no longer recognisable. */
const MIN_RESOLUTION = 10;

function overlayChoices(viewer: Viewer, lane: Lane): TemplateResult | typeof nothing {
  const choices = (Object.keys(OVERLAYS) as PlanOverlay[]).flatMap((overlay) => {
    const count = lane.overlays.get(overlay)?.[1];
    if (count === undefined) return [];
    const title = overlay === "surface" ? OVERLAYS[overlay] : `${OVERLAYS[overlay]} (${formatInteger(count)})`;
    return checkbox(title, viewer.overlays.includes(overlay), () => viewer.toggleOverlay(overlay));
  });
  return choices.length > 0 ? group("Show how it was planned", html`<div class="overlays">${choices}</div>`) : nothing;
}

function result({ totalEnergy, steps, fault }: Lane): TemplateResult | typeof nothing {
  if (fault) return html`<span class="bad">fails at step ${formatInteger(fault.step)}.</span>`;
  return totalEnergy ? html`<b>${formatInteger(totalEnergy)}</b> energy in ${formatCount(steps, "step")}.` : nothing;
}

function bound({ plan }: Lane): string {
  if (!plan) return "";
  const { steps, leastSteps } = plan;
  return steps === leastSteps ? "No plan has fewer." : `No plan can have fewer than ${formatInteger(leastSteps)}.`;
}

export function planPanel(
  figure: Figure,
  viewer: Viewer,
  improver: Improver,
  startTour: () => void,
): TemplateResult | undefined {
  const { run, lane, runs } = viewer;
  if (!run || !lane) return undefined;
  const { planner, resolution = run.dimensions.resolution } = runs.settings;
  const [{ rival }, [first]] = [run.inputs, run.lanes];
  const isGiven = !run.isPlanned;
  const isWorms = !isGiven && planner === "worms";
  const plannerMenu = dropdown(
    "Planner",
    isGiven ? { "": "From a file", ...TITLES } : TITLES,
    isGiven ? "" : planner,
    (planner) => runs.replan({ planner }),
  );
  const improve = button("Improve", () => void figure.runTask(() => improver.search(true)), {
    isAvailable: !improver.current?.workers,
  });
  const rivals = { "": "Nobody", ...(typeof rival === "object" && { file: rival.file.name }), ...TITLES };
  const planners = run.lanes.flatMap(({ label }) => (label.kind === "file" ? [] : label.name));
  const method = isGiven ? nothing : PLANNERS[planner]?.[1];
  const isRace = run.lanes.length > 1;
  const download = isRace
    ? `Download ${lane.label.kind === "file" ? "this trace" : capitalised(lane.label.name)}`
    : "Download .nbt";
  const crew = crewControl(
    runs,
    run.lanes.find(({ plan }) => plan),
  );
  const settings = [
    planners.some((name) => name !== "sweep") ? crew : nothing,
    isWorms ? energyCurve(runs, first) : nothing,
    planners.includes("worms") ? html`<div class="amount"><span>Shards</span>${shardingControl(runs)}</div>` : nothing,
    run.isScalable ? resolutionControl(MIN_RESOLUTION, resolution, (resolution) => runs.resize(resolution)) : nothing,
  ];
  return html`${group(
    "Planner",
    html`<div class="row">${plannerMenu} ${improver.canImprove ? improve : nothing}</div>`,
    isRace
      ? run.lanes.map((lane) => html`<p class="aside result">${lane.title}: ${result(lane)}</p>`)
      : help(html`${method} ${result(lane)} ${bound(lane)}`),
    html`<div class="row">${button("Guided tour", startTour)} ${traceDownload(run, lane, download)}</div>`,
    settings,
  )}
  ${overlayChoices(viewer, lane)}
  ${group(
    "Race another planner",
    dropdown("Race against", rivals, typeof rival === "object" ? "file" : (rival ?? ""), (name) =>
      runs.compareWith(name || undefined),
    ),
  )}`;
}
