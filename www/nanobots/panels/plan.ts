import { html, nothing, type TemplateResult } from "lit-html";
import { button, checkbox, dropdown } from "../../ui/controls";
import { formatCount, formatInteger } from "../../ui/format";
import { crewControl, energyCurve, shardingControl } from "../controls/crew";
import { traceDownload } from "../controls/downloads";
import { resolutionControl } from "../controls/resolution";
import { OVERLAYS, type Overlay, type Viewer } from "../replay/viewer";
import type { Lane } from "../runs/lane";
import type { Parts } from "./panel";

const PLANNERS: Record<string, [title: string, method: string]> = {
  best: ["Best", "Groups of bots fill whole lines, planes and boxes at once."],
  pillars: ["Pillars", "Pairs of bots fill vertical lines."],
  worms: ["Worms", "Each bot builds its own shard from the floor up, a voxel at a time."],
  sweep: ["Sweep", "One bot crosses every voxel in High, as in the contest’s default trace."],
};
const TITLES = Object.fromEntries(Object.entries(PLANNERS).map(([name, [title]]) => [name, title]));
/** Below this, a gallery model is mostly gone. */
const LEAST_RESOLUTION = 10;

const setting = (name: string, ...controls: unknown[]): TemplateResult =>
  html`<div class="setting"><span>${name}</span>${controls}</div>`;

function overlayChoices(viewer: Viewer, lane: Lane): TemplateResult | typeof nothing {
  const choices = (Object.keys(OVERLAYS) as Overlay[]).flatMap((overlay) => {
    const count = lane.marks.get(overlay)?.[1];
    if (count === undefined) return [];
    const title = overlay === "surface" ? OVERLAYS[overlay] : `${OVERLAYS[overlay]} (${formatInteger(count)})`;
    return checkbox(title, viewer.overlays.includes(overlay), () => viewer.toggleOverlay(overlay));
  });
  return choices.length > 0 ? html`<div class="overlays">${choices}</div>` : nothing;
}

export function planPanel({ viewer, loader, improver, runTask, startTour }: Parts): TemplateResult | undefined {
  const { run, lane } = viewer;
  if (!run || !lane) return undefined;
  const { planner, resolution = run.dimensions.resolution } = loader.settings;
  const [{ rival }, [first]] = [run.inputs, run.lanes];
  const isGiven = !run.isPlanned;
  const isWorms = !isGiven && planner === "worms";
  const planners = dropdown(
    "Planner",
    isGiven ? { "": "From a file", ...TITLES } : TITLES,
    isGiven ? "" : planner,
    (planner) => loader.replan({ planner }),
  );
  const improve = button("Improve", () => void runTask(() => improver.search(run, true)), {
    isAvailable: !improver.current?.workers,
  });
  const rivals = { "": "Nobody", ...(typeof rival === "object" && { file: rival.name }), ...TITLES };
  const { totalEnergy } = lane;
  return html`${setting("Planner", planners, improver.canImprove(run) ? improve : nothing)}
    <p class="aside">
      ${isGiven || lane !== first ? nothing : PLANNERS[planner]?.[1]}
      ${totalEnergy ? html`<b>${formatInteger(totalEnergy)}</b> energy in ${formatCount(lane.steps, "step")}.` : nothing}
    </p>
    ${setting(
      "Race",
      dropdown("Race against", rivals, typeof rival === "object" ? "file" : (rival ?? ""), (name) =>
        loader.compareWith(name || undefined),
      ),
    )}
    <div class="row">${traceDownload(run, lane, "Download .nbt")} ${button("Guided tour", startTour)}</div>
    ${isGiven || planner === "sweep" ? nothing : crewControl(loader, first)}
    ${isWorms ? html`${energyCurve(loader, first)} ${setting("Shards", shardingControl(loader))}` : nothing}
    ${overlayChoices(viewer, lane)}
    ${run.isScalable ? resolutionControl(LEAST_RESOLUTION, resolution, (resolution) => loader.resize(resolution)) : nothing}`;
}
