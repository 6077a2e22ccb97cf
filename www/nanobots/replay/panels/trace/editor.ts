import type { CheckedDraft } from "#solver";
import { html, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { ref } from "lit-html/directives/ref.js";
import type { AttachedFile } from "../../../../files/attached-file";
import { delay } from "../../../../support/pacing";
import { valueOf } from "../../../../ui/controls";
import { formatInteger } from "../../../../ui/format";
import { MAX_DRAFT_LENGTH, openTrace } from "../../../files/open";
import type { Figure } from "../../../mode";
import { runSolver } from "../../../modules";
import { isOwnEdit, newEdit, saveEdit, slotOf, traceFileOf, type TraceSlot } from "../../../runs/edits";
import type { Lane } from "../../../runs/lane";
import { hasSameModels } from "../../../runs/revisions";
import type { Inputs, Run } from "../../../runs/run";
import type { Viewer } from "../../viewer";

/** The scene follows once the reader has stopped typing for this long. */
const PAUSE_MS = 300;
const PLACEHOLDER = `Type or paste a trace,
a step to a line:

SMove <1,0,0>
Fill <0,0,1>
SMove <-1,0,0>
Halt`;

export const TOO_LONG = `A trace can be edited here up to ${formatInteger(MAX_DRAFT_LENGTH)} characters.`;

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

/** Edits one lane's trace as text. Each change is saved at once, and run after a pause. */
export class TraceEditor {
  /** The result for the text as it was last run. */
  checked: CheckedDraft | undefined;
  /** Why the last input was not taken. */
  refusal: string | undefined;
  readonly #figure: Figure;
  readonly #viewer: Viewer;
  readonly #slot: TraceSlot;
  /** The inputs that the editing began from, until a change has taken their place. */
  #origin: Inputs | undefined;
  readonly #versions = new WeakSet<AttachedFile>();
  #text: string;
  /** The latest version, or the edited trace that it goes on with. Absent until the first change to any other. */
  #file: AttachedFile | undefined;
  #isUpdating = false;
  #area: HTMLTextAreaElement | undefined;
  #checkedLane: Lane | undefined;
  #checking: Promise<void> | undefined;
  #caretLine = 0;
  #revealedLine: number | undefined;

  /** With `isNew`, the first change makes another edited trace even if the lane has one. */
  constructor(figure: Figure, viewer: Viewer, [run, lane]: [Run, Lane], text: string, isNew = false) {
    const file = traceFileOf(run, lane)?.file;
    this.#figure = figure;
    this.#viewer = viewer;
    this.#slot = slotOf(run, lane);
    this.#origin = run.inputs;
    // A text area has no other line breaks.
    this.#text = text.replace(/\r\n?/g, "\n");
    this.#file = file && isOwnEdit(file) && !isNew ? file : undefined;
  }

  get isBlank(): boolean {
    return this.#text === "" && !this.#file;
  }

  /** Whether the lane has the trace that the editing began from, or one that it has made. */
  edits(run: Run, lane: Lane): boolean {
    return (
      slotOf(run, lane) === this.#slot &&
      this.#belongsTo(run) &&
      (this.#file !== undefined || lane === (this.#checkedLane ?? lane))
    );
  }

  /** Puts the caret on the step on show. */
  async focus(): Promise<void> {
    await this.#checking;
    this.#placeCaret(this.#currentLines()?.[0] ?? 1);
  }

  /** Puts the caret on the line of the fault. */
  goToFault(): void {
    this.#placeCaret(this.checked?.faultLine ?? 1);
    this.#seekToCaret();
  }

  template(run: Run, lane: Lane): TemplateResult {
    if (lane !== this.#checkedLane && !this.#isUpdating)
      this.#checking = this.#figure.runTask(() => this.#check(run, lane));
    const [first = 0, last = -1] = this.#currentLines() ?? [];
    const faultLine = this.isBlank ? undefined : this.checked?.faultLine;
    const lineCount = lineAt(this.#text, Infinity);
    const numbers = (): string => Array.from({ length: lineCount }, (_, index) => index + 1).join("\n");
    const followCaret = (): void => {
      if (this.#area && this.#caretLine !== lineAt(this.#text, this.#area.selectionStart)) this.#seekToCaret();
    };
    if (first !== this.#revealedLine) queueMicrotask(() => this.#followReplay(first));
    return html`<div
      class="trace-editor"
      .style=${`--first: ${first}; --lines: ${last - first + 1}; --fault: ${faultLine ?? -1}; --digits: ${String(lineCount).length}`}
    >
      <pre aria-hidden="true">${guard([lineCount], numbers)}</pre>
      <textarea
        aria-label="The trace as text"
        aria-describedby="trace-verdict"
        aria-invalid=${faultLine !== undefined}
        placeholder=${PLACEHOLDER}
        wrap="off"
        spellcheck="false"
        autocapitalize="off"
        autocomplete="off"
        .value=${live(this.#text)}
        ${ref(this.#attach)}
        @beforeinput=${(event: InputEvent) => this.#refuseIfTooLong(event)}
        @input=${(event: Event) => this.#change(valueOf(event))}
        @scroll=${() => this.#alignNumbers()}
        @keyup=${followCaret}
        @click=${() => this.#seekToCaret()}
      ></textarea>
    </div>`;
  }

  readonly #attach = (element: Element | undefined): void => {
    this.#area = element as HTMLTextAreaElement | undefined;
    this.#revealedLine = undefined;
  };

  #belongsTo({ inputs }: Run): boolean {
    const input = inputs[this.#slot];
    const isOwn = typeof input === "object" && this.#versions.has(input.file);
    const origin = this.#origin;
    return isOwn || (origin !== undefined && input === origin[this.#slot] && hasSameModels(inputs, origin));
  }

  /** Those of the step on show. */
  #currentLines(): [number, number] | undefined {
    return this.checked?.stepLines[(this.#viewer.lane?.status.step ?? 0) - 1];
  }

  #refuseIfTooLong(event: InputEvent): void {
    const { selectionStart = 0, selectionEnd = 0 } = this.#area ?? {};
    const growth = (event.data?.length ?? 0) - (selectionEnd - selectionStart);
    if (growth <= 0 || this.#text.length + growth <= MAX_DRAFT_LENGTH) return;
    event.preventDefault();
    this.refusal = `Nothing was added. ${TOO_LONG} Open a longer one as a file.`;
    this.#figure.renderControls();
  }

  #change(text: string): void {
    const figure = this.#figure;
    const { run } = figure.runs;
    if (!run) return;
    const file = { ...(this.#file ?? newEdit(run, figure.runs.recent)), bytes: new TextEncoder().encode(text) };
    [this.#text, this.#file, this.refusal] = [text, file, undefined];
    this.#versions.add(file);
    void figure.runTask(async () => {
      const warning = await saveEdit(file);
      if (warning) figure.notices.warn(warning);
    });
    if (!this.#isUpdating) void figure.runTask(() => this.#update());
    figure.renderControls();
  }

  /** Runs the latest version, until there is no later one. */
  async #update(): Promise<void> {
    const [{ runs }, { signal }] = [this.#figure, new AbortController()];
    this.#isUpdating = true;
    try {
      for (let shown: AttachedFile | undefined; this.#file && shown !== this.#file;) {
        const file = this.#file;
        const input = runs.run?.inputs[this.#slot];
        // Only a run points at the saved file, so the first must not wait.
        const isPointedAt = typeof input === "object" && input.file.url === file.url;
        if (isPointedAt) await delay(PAUSE_MS);
        if (file !== this.#file) continue;
        const trace = await openTrace((shown = file), signal);
        await runs.afterLoading(() => undefined);
        if (!runs.run || !this.#belongsTo(runs.run)) return;
        const inputs = { ...runs.run.inputs, [this.#slot]: trace };
        const checked = await runSolver(signal, "checkDraft", ...runs.run.problem, trace.draft ?? "");
        if (runs.isBusy || !this.#belongsTo(runs.run)) shown = undefined;
        else await this.#show(inputs, checked);
      }
    } finally {
      this.#isUpdating = false;
      this.#figure.renderControls();
    }
  }

  async #show(inputs: Inputs, checked: CheckedDraft): Promise<void> {
    const { runs } = this.#figure;
    await runs.revise(inputs, "edit");
    if (runs.run?.inputs !== inputs) return;
    [this.checked, this.#checkedLane, this.#origin] = [checked, this.#viewer.lane, undefined];
    if (this.#area?.matches(":focus")) this.#seekToCaret();
  }

  async #check(run: Run, lane: Lane): Promise<void> {
    this.#checkedLane = lane;
    const checked = await runSolver(new AbortController().signal, "checkDraft", ...run.problem, this.#text);
    if (lane !== this.#checkedLane) return;
    this.checked = checked;
    this.#figure.renderControls();
  }

  /** Shows the scene as it is after the caret's line. */
  #seekToCaret(): void {
    const [{ playback, lane }, area] = [this.#viewer, this.#area];
    if (!area || !lane || !this.checked || this.isBlank) return;
    this.#caretLine = lineAt(this.#text, area.selectionStart);
    const steps = this.checked.stepLines.findLastIndex(([first]) => first <= this.#caretLine) + 1;
    playback.jumpTo(Math.min(steps, lane.steps));
  }

  #placeCaret(line: number): void {
    const lines = this.#text.split("\n", line);
    const start = lines.slice(0, -1).reduce((length, text) => length + text.length + 1, 0);
    this.#area?.setSelectionRange(start, start);
    this.#area?.focus({ preventScroll: true });
    this.#caretLine = line;
    this.#reveal(line);
  }

  /** While the reader types, the caret decides what is in view. */
  #followReplay(line: number): void {
    this.#revealedLine = line;
    if (!this.#area?.matches(":focus")) this.#reveal(line);
  }

  #reveal(line: number): void {
    const area = this.#area;
    if (!area) return;
    const height = parseFloat(getComputedStyle(area).lineHeight);
    area.scrollTop = Math.min((line - 2) * height, Math.max(area.scrollTop, (line + 1) * height - area.clientHeight));
    this.#alignNumbers();
  }

  #alignNumbers(): void {
    const numbers = this.#area?.previousElementSibling;
    if (numbers && this.#area) numbers.scrollTop = this.#area.scrollTop;
  }
}
