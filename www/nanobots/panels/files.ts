import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import { button, checkbox, valueOf } from "../../ui/controls";
import { formatCount } from "../../ui/format";
import { filePicker } from "../../ui/file-drop";
import { modelDownloads, saveBytes, traceDownload, traceTextDownload } from "../controls/downloads";
import type { Loader } from "../runs/loader";
import type { Run } from "../runs/run";
import type { Bundle } from "../runs/shelf";
import type { Parts } from "./panel";

/** Any more would only slow the page; the search finds the rest. */
const MAX_ROWS = 500;

function contents({ source, target, trace }: Bundle): string {
  const task = source && target ? "rebuild" : source ? "take apart" : target ? "assemble" : "no model";
  return trace ? `${task}, with a trace` : task;
}

function downloads({ viewer: { run, lane }, runTask }: Parts): TemplateResult | undefined {
  const model = run?.model;
  if (!model || !lane) return undefined;
  const { moment } = lane;
  const saveStep = (): void => saveBytes(`${run.name}-step-${moment.step}.xmdl`, lane.scene.snapshotAt(moment.step));
  return html`<p class="aside">Download the model, the trace or this step</p>
    <div class="row">
      ${modelDownloads(() => model, runTask, run.inputs.target ? "" : "_src")} ${traceDownload(run, lane)}
      ${traceTextDownload(run, lane, runTask)} ${button("Download this step as .xmdl", saveStep, { text: ".xmdl" })}
    </div>`;
}

export function filesPanel(parts: Parts): TemplateResult {
  const [{ loader }, { run }] = [parts, parts.viewer];
  const comparison = run?.inputs.rival
    ? button("End the race", () => loader.compareWith(undefined))
    : html`${filePicker("Another trace…", ([file]) => loader.compareWith(file))}
      ${button("The default trace", () => loader.compareWith("sweep"))}`;
  const advice = html`<p class="aside">
    Open or drop models (.mdl, .xmdl, .vox, .stl, .obj) and traces (.nbt or text), gzipped or not. A zip of problems or
    of traces becomes a list here.
  </p>`;
  const hasShelf = loader.shelf.size > 0;
  return html`${hasShelf ? guard([loader.revision, run], () => shelfList(loader, run)) : nothing} ${downloads(parts)}
    <p class="aside">Race, side by side, against</p>
    <div class="row">${comparison}</div>
    ${checkbox("Lightning round’s rules", loader.settings.isLightning, () => loader.toggleLightning())}
    ${hasShelf ? nothing : advice}`;
}

/** Scrolls the list, and not the page, to the open problem. */
function reveal(list: Element | undefined): void {
  requestAnimationFrame(() => {
    const row = list?.querySelector<HTMLElement>("li:has([aria-pressed=true])");
    if (!list || !row) return;
    list.scrollTop = Math.min(
      row.offsetTop,
      Math.max(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight),
    );
  });
}

function shelfList(loader: Loader, run: Run | undefined): TemplateResult {
  const found = loader.shelf.search(loader.query);
  const row = ([name, bundle]: [string, Bundle]): TemplateResult =>
    html`<li>
      <button aria-pressed=${name === run?.name} @click=${() => loader.openShelved(name)}>
        ${name} <span class="aside">${contents(bundle)}</span>
      </button>
    </li>`;
  return html`<input
      type="search"
      aria-label="Search the problems"
      placeholder="Search ${formatCount(loader.shelf.size, "problem")}"
      .value=${loader.query}
      @input=${(event: Event) => loader.search(valueOf(event))}
    />
    <ul class="shelf" ${ref((list) => reveal(list))}>
      ${found.slice(0, MAX_ROWS).map(row)}
    </ul>
    ${found.length === 0 ? html`<p class="aside">No problem has that in its name.</p>` : nothing}
    ${found.length > MAX_ROWS ? html`<p class="aside">Search to find the other ${found.length - MAX_ROWS}.</p>` : nothing}`;
}
