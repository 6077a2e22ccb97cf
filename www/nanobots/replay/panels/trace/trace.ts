import type { FaultReport } from "#solver";
import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { help } from "../../../../exhibit/player";
import { button, dropdown, iconButton } from "../../../../ui/controls";
import { capitalised, formatCount, formatInteger } from "../../../../ui/format";
import { MAX_DRAFT_LENGTH } from "../../../files/open";
import type { Figure } from "../../../mode";
import { runSolver } from "../../../modules";
import { draftOf, traceFileOf } from "../../../runs/edits";
import type { Lane } from "../../../runs/lane";
import type { Run } from "../../../runs/run";
import { JUMP_KEYS } from "../../shortcuts";
import type { JumpTarget, Viewer } from "../../viewer";
import { JUMP_TITLES } from "../keys";
import { TOO_LONG, TraceEditor } from "./editor";
import { Listing } from "./listing";

const JUMP_MENU = new Map(Object.keys(JUMP_KEYS).map((target) => [target as JumpTarget, `Go to ${target}`]));

/** The trace on show, as a listing or in the editor, with its verdict. */
export class TracePanel {
  readonly #figure: Figure;
  readonly #viewer: Viewer;
  #listing: Listing | undefined;
  #editor: TraceEditor | undefined;
  /** An edited trace opens in the editor, unless the reader has left that for the listing. */
  #prefersListing = false;
  /** A lane that the reader has tried to edit in vain. */
  #tooLong: Lane | undefined;
  #jumpTarget: JumpTarget = "layer";

  constructor(figure: Figure, viewer: Viewer) {
    this.#figure = figure;
    this.#viewer = viewer;
  }

  stopWorkers(): void {
    this.#listing?.stop();
    this.#listing = undefined;
  }

  template(run: Run, lane: Lane): TemplateResult {
    if (!this.#editor?.edits(run, lane)) {
      const draft = draftOf(run, lane)?.draft;
      this.#editor = draft === undefined ? undefined : new TraceEditor(this.#figure, this.#viewer, [run, lane], draft);
    }
    const editor = this.#prefersListing ? undefined : this.#editor;
    if (editor || this.#listing?.lane !== lane) this.stopWorkers();
    return html`<div class="trace">${editor ? this.#editing(editor, run, lane) : this.#reading(run, lane)}</div>`;
  }

  #reading(run: Run, lane: Lane): TemplateResult {
    const [viewer, target] = [this.#viewer, this.#jumpTarget];
    const jump = (icon: "previous" | "next", key: string): TemplateResult =>
      iconButton(icon, `${capitalised(icon)} ${JUMP_TITLES[target]}`, () => viewer.jump(target, icon === "next"), {
        isAvailable: viewer.find(target, icon === "next") !== undefined,
        key,
      });
    const chooseTarget = (chosen: JumpTarget): void => {
      this.#jumpTarget = chosen;
      this.#figure.renderControls();
    };
    const edit = (): void => void this.#figure.runTask(() => this.#edit(run, lane));
    if (lane.trace) this.#listing ??= new Listing(this.#figure, viewer, lane, lane.trace);
    return html`<div class="row">
        ${dropdown("Go to", JUMP_MENU, target, chooseTarget)} ${jump("previous", `Shift+${JUMP_KEYS[target]}`)}
        ${jump("next", JUMP_KEYS[target])}
        ${button("Edit the trace", edit, { text: "Edit", isAvailable: !this.#figure.runs.isBusy })}
      </div>
      ${this.#tooLong === lane ? html`<div class="row refusal">${help(`This one is too long. ${TOO_LONG}`)} ${this.#newButton(run, lane)}</div>` : nothing}
      ${this.#listing ? keyed(this.#listing, this.#listing.template()) : html`<div class="listing"></div>`}
      ${verdict(lane.fault, lane.totalEnergy, lane.steps, () => viewer.playback.jumpTo(lane.steps))}`;
  }

  #editing(editor: TraceEditor, run: Run, lane: Lane): TemplateResult {
    const { fault, totals, steps = 0 } = editor.checked?.verdict ?? {};
    const done = (): void => {
      this.#prefersListing = true;
      this.#figure.renderControls();
    };
    const note = editor.refusal ?? (editor.isBlank ? "The picture follows as you type." : undefined);
    return html`<div class="row">
        <p class="aside">${draftOf(run, lane) && !editor.isBlank ? lane.title : "Changes go to a copy."}</p>
        ${this.#newButton(run, lane)} ${button("Done", done)}
      </div>
      ${editor.template(run, lane)}
      ${note ? verdictLine(note, editor.refusal ? "bad" : "") : verdict(fault, totals?.energy, steps, () => editor.goToFault())}`;
  }

  #newButton(run: Run, lane: Lane): TemplateResult {
    const start = (): void =>
      void this.#figure.runTask(() => this.#open(new TraceEditor(this.#figure, this.#viewer, [run, lane], "", true)));
    return button("Start a new trace", start, { text: "New" });
  }

  async #edit(run: Run, lane: Lane): Promise<void> {
    if (this.#editor && !this.#editor.isBlank) return this.#open(this.#editor);
    const text = await textOf(run, lane);
    if (lane !== this.#viewer.lane) return;
    if (text !== undefined) return this.#open(new TraceEditor(this.#figure, this.#viewer, [run, lane], text));
    this.#tooLong = lane;
    this.#figure.renderControls();
  }

  #open(editor: TraceEditor): Promise<void> {
    [this.#editor, this.#prefersListing] = [editor, false];
    this.#viewer.transport.pause();
    return editor.focus();
  }
}

/** A text file's own words, with its comments, or else the listing. `undefined` if it is too long to edit. */
async function textOf(run: Run, lane: Lane): Promise<string | undefined> {
  const { file, lines, draft } = traceFileOf(run, lane) ?? {};
  const own =
    draft ??
    (lines && file && file.bytes.length <= MAX_DRAFT_LENGTH ? new TextDecoder().decode(file.bytes) : undefined);
  // UTF-16 comes out with a zero for every other character.
  if (own !== undefined && !own.includes("\0")) return own;
  return runSolver(new AbortController().signal, "writeDraft", lane.trace ?? new Uint8Array(), MAX_DRAFT_LENGTH);
}

function verdictLine(text: string, tone: string, action?: TemplateResult): TemplateResult {
  return html`<div class="verdict">
    <p id="trace-verdict" class=${tone} role="status" tabindex=${tone === "bad" ? 0 : nothing}>${text}</p>
    ${action}
  </div>`;
}

function verdict(
  fault: FaultReport | undefined,
  energy: number | string | undefined,
  steps: number,
  goToFault: () => void,
): TemplateResult {
  if (fault) return verdictLine(capitalised(fault.message), "bad", iconButton("target", "Go to the fault", goToFault));
  return verdictLine(energy ? `Valid: ${formatInteger(energy)} energy in ${formatCount(steps, "step")}.` : "", "good");
}
