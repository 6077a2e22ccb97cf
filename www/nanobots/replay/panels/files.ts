import type { ProblemFiles } from "#solver";
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import type { RunTask } from "../../../support/errors";
import { button, checkbox, valueOf } from "../../../ui/controls";
import { formatCount } from "../../../ui/format";
import { filePicker } from "../../../ui/file-drop";
import { modelDownloads, saveBytes, traceDownload, traceTextDownload } from "../../controls/downloads";
import type { Figure } from "../../mode";
import type { Viewer } from "../viewer";

/** Any more would only slow the page; the search finds the rest. */
const MAX_ROWS = 500;

function contents({ source, target, trace }: ProblemFiles): string {
  const task = source && target ? "rebuild" : source ? "take apart" : target ? "assemble" : "no model";
  return trace ? `${task}, with a trace` : task;
}

function downloads({ run, lane }: Viewer, runTask: RunTask): TemplateResult | undefined {
  const model = run?.model;
  if (!model || !lane) return undefined;
  const { status } = lane;
  const saveStep = (): void => saveBytes(`${run.name}-step-${status.step}.xmdl`, lane.scene.xmdlAt(status.step));
  return html`<p class="aside">Download the model, the trace or this step</p>
    <div class="row">
      ${modelDownloads(model, runTask, run.inputs.target ? "" : "_src")} ${traceDownload(run, lane)}
      ${traceTextDownload(run, lane, runTask)} ${button("Download this step as .xmdl", saveStep, { text: ".xmdl" })}
    </div>`;
}

export function filesPanel(figure: Figure, viewer: Viewer): TemplateResult {
  const { run, runs } = viewer;
  const { problems, query } = runs.problems;
  const comparison = run?.inputs.rival
    ? button("End the race", () => runs.compareWith(undefined))
    : html`${filePicker("Another trace…", ([file]) => runs.compareWith(file))}
      ${button("The default trace", () => runs.compareWith("sweep"))}`;
  const advice = html`<p class="aside">
    Open or drop models (.mdl, .xmdl, .vox, .stl, .obj) and traces (.nbt or text), gzipped or not. A zip of problems or
    of traces becomes a list here.
  </p>`;
  const hasList = problems.length > 0;
  return html`${hasList ? guard([problems, query, run], () => problemList(figure)) : nothing}
    ${downloads(viewer, (work) => figure.runTask(work))}
    <p class="aside">Race, side by side, against</p>
    <div class="row">${comparison}</div>
    ${checkbox("Lightning round’s rules", runs.settings.isLightning, () => runs.toggleLightning())}
    ${hasList ? nothing : advice}`;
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

function problemList(figure: Figure): TemplateResult {
  const { runs } = figure;
  const { problems, run } = runs;
  const found = problems.matches;
  const search = (event: Event): void => {
    problems.query = valueOf(event);
    figure.renderControls();
  };
  const row = ([name, files]: [string, ProblemFiles]): TemplateResult =>
    html`<li>
      <button aria-pressed=${name === run?.name} @click=${() => runs.openListed(name)}>
        ${name} <span class="aside">${contents(files)}</span>
      </button>
    </li>`;
  return html`<input
      type="search"
      aria-label="Search the problems"
      placeholder="Search ${formatCount(problems.size, "problem")}"
      .value=${problems.query}
      @input=${search}
    />
    <ul class="problems" ${ref((list) => reveal(list))}>
      ${found.slice(0, MAX_ROWS).map(row)}
    </ul>
    ${found.length === 0 ? html`<p class="aside">No problem has that in its name.</p>` : nothing}
    ${found.length > MAX_ROWS ? html`<p class="aside">Search to find the other ${found.length - MAX_ROWS}.</p>` : nothing}`;
}
