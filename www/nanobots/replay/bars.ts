// The rows of controls above and below the picture.
import { galleryEntries } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, dropdown, iconButton, stat } from "../../ui/controls";
import { formatInteger } from "../../ui/format";
import { filePicker } from "../../ui/file-drop";
import { transport } from "../../ui/timeline";
import type { Figure } from "../mode";
import { idOf } from "../runs/recent-runs";
import { traceCredit } from "./captions";
import { chart, chartKey } from "./chart";
import { speedsFor } from "./speeds";
import type { Viewer } from "./viewer";

/** No gallery model's name starts like this. */
const RECENT = "recent:";

export function topBar(
  figure: Figure,
  { run, lane, runs }: Viewer,
  panelButton: TemplateResult | undefined,
): TemplateResult {
  const gallery = Object.fromEntries(galleryEntries().map(({ name, title }) => [name, title]));
  const isGenerated = run?.model?.origin.kind === "gallery";
  const create = (): void => void figure.runTask(() => figure.showEditor());
  const own = new Map(runs.recent.runs.map(([id, { title }]) => [RECENT + id, title]));
  const ownId = run?.hasOwnFiles ? RECENT + idOf(run) : "";
  const chosen = own.has(ownId) ? ownId : isGenerated ? run.name : "";
  const models = chosen ? gallery : { "": run?.name ?? "Choose a model", ...gallery };
  const choose = (value: string): void =>
    own.has(value) ? runs.openRecent(value.slice(RECENT.length)) : runs.openGallery(value);
  return html`<div class="bar top" part="toolbar">
    ${dropdown("Model", models, chosen, choose, { Yours: own })}
    ${filePicker("Open files…", (files) => runs.openFiles(files), "folder")} ${button("Create", create)}
    <dl class="stats">
      ${stat("Bots", String(lane?.status.bots.length ?? 0))} ${stat("Field", lane?.status.isHigh ? "High" : "Low")}
      ${stat("Voxels", formatInteger(lane?.status.voxels ?? 0))}
      ${stat("Energy", formatInteger(lane?.status.energy ?? 0))}
    </dl>
    ${panelButton}
  </div>`;
}

export function bottomBar(viewer: Viewer): TemplateResult {
  const { playback } = viewer;
  const speeds = new Map(
    speedsFor(playback.length, playback.speed).map((speed) => [String(speed.stepsPerSecond), speed.title]),
  );
  const typeStep = (event: Event): void => {
    const field = event.currentTarget as HTMLInputElement;
    const digits = field.value.replace(/[\s,._']/g, "");
    field.setCustomValidity(/^\d+$/.test(digits) ? "" : `Type a step from 0 to ${formatInteger(playback.length)}`);
    if (!field.reportValidity()) return;
    playback.jumpTo(Number(digits));
    field.value = formatInteger(playback.step);
  };
  const beginTyping = (event: Event): void => {
    if (viewer.transport.direction) viewer.transport.pause();
    (event.currentTarget as HTMLInputElement).select();
  };
  return html`<div class="bar bottom" part="timeline">
    ${chart(viewer.lane?.overview.chart, playback, traceCredit(viewer))}
    ${transport(viewer.transport, { playsBackwards: true })}
    ${iconButton("layers", "Layer by layer", () => viewer.toggleByLayer(), { isPressed: viewer.isByLayer, key: "M" })}
    ${dropdown("Speed", speeds, String(playback.speed), (value) => viewer.setSpeed(Number(value)))}
    <label class="step">
      Step
      <input
        type="text"
        inputmode="numeric"
        aria-label="Step"
        size=${formatInteger(playback.length).length}
        .value=${formatInteger(playback.step)}
        @focus=${beginTyping}
        @change=${typeStep}
      />
      of ${formatInteger(playback.length)}
      ${viewer.lane?.fault ? html`<span class="bad">· ${formatInteger(viewer.lane.fault.step)} fails</span>` : nothing}
    </label>
    ${chartKey()}
  </div>`;
}
