import { answerCases, readCases, solve, type Cases } from "#expogo";
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { AttachedFile } from "../files/attached-file";
import { messageOf } from "../support/errors";
import { button, iconButton, valueOf } from "../ui/controls";
import { copyButton } from "../ui/copy";
import { formatCount, formatInteger } from "../ui/format";
import { filePicker } from "../ui/file-drop";
import { runJob } from "./module";
import { MAX_INLINE_LENGTH, readText, type CasesInput, type SavedCases } from "./saved-cases";

const PAGE_SIZE = 100;
const EXAMPLE = "5\n2 3\n-6 5\n4 4\n0 1\n1000 -999\n";

interface Row {
  answer: string;
  target: string;
}

/** `count` lines from line `first`, without splitting all of a long text. */
function linesOf(text: string, first: number, count: number): string[] {
  const skip = (from: number, lines: number): number => {
    for (let line = 0; line < lines && from < text.length; line++) from = text.indexOf("\n", from) + 1;
    return from;
  };
  const start = skip(0, first);
  return text.slice(start, skip(start, count)).split("\n").slice(0, -1);
}

export interface CaseListCallbacks {
  runTask: (work: () => Promise<void>) => void;
  pick: (target: string) => void;
  changed: () => void;
  report: (message: string) => void;
  warn: (message: string | undefined) => void;
}

/** Code Jam input and its answers. */
export class CaseList {
  /** The input, for Share. */
  file: AttachedFile | undefined;
  readonly #saved: SavedCases;
  readonly #callbacks: CaseListCallbacks;
  #text = "";
  #cases: Cases | undefined;
  #error: string | undefined;
  #first = 0;
  #rows: Row[] = [];
  #solving: AbortController | undefined;

  constructor(saved: SavedCases, callbacks: CaseListCallbacks) {
    this.#saved = saved;
    this.#callbacks = callbacks;
  }

  get isEmpty(): boolean {
    return !this.#text && !this.#cases;
  }

  stop(): void {
    this.#solving?.abort();
  }

  /** Shows the saved input, or the attribute's: see `SavedCases.open`. */
  async restore(attribute: string | undefined, isExact: boolean): Promise<void> {
    const signal = this.#restart();
    const input = await this.#saved.open(attribute, isExact);
    signal.throwIfAborted();
    if (input.text.length > MAX_INLINE_LENGTH) this.#showCases(input.text, await readInWorker(input, signal));
    else if (input.text !== this.#text || (!input.text && this.#cases)) this.#showText(input.text);
  }

  /** An invalid file leaves the list as it was. */
  open([file]: File[]): void {
    if (file) this.#openInput(async () => ({ name: file.name, text: await readText(file.name, file) }));
  }

  template(current: string | undefined): TemplateResult {
    const row = ({ answer, target }: Row): TemplateResult =>
      html`<li>
        <button aria-pressed=${target === current} title="(${target})" @click=${() => this.#callbacks.pick(target)}>
          <span>${answer}</span>
        </button>
      </li>`;
    return html`<div class="cases ${this.isEmpty ? "empty" : ""}">
      <textarea
        aria-label="Code Jam input"
        placeholder=${"Paste or drop Code Jam input:\n2\n2 3\n-1 -1"}
        spellcheck="false"
        .value=${live(this.#text)}
        @input=${(event: Event) => this.#type(valueOf(event))}
        @paste=${(event: ClipboardEvent) => this.#paste(event)}
      ></textarea>
      <div class="answers">
        <p class="bad" role="status">${this.#error ?? nothing}</p>
        <ul>
          ${this.#rows.map(row)}
        </ul>
      </div>
      <div class="row">
        ${filePicker("Open…", (files) => this.open(files))}
        ${this.isEmpty ? button("Try an example", () => this.#type(EXAMPLE)) : this.#cases && this.#footer(this.#cases)}
      </div>
    </div>`;
  }

  #footer({ count, targets }: Cases): TemplateResult {
    const first = this.#first;
    const answers = (): string | Promise<string> =>
      targets.length <= MAX_INLINE_LENGTH
        ? answerCases(targets, 1)
        : runJob(new AbortController().signal, "answerCases", targets, 1);
    const onError = (error: unknown): void => this.#callbacks.report(`Not copied: ${messageOf(error)}`);
    return html`${copyButton(answers, { onError })}
    ${
      count <= PAGE_SIZE
        ? html`<span class="aside">${formatCount(count, "case")}</span>`
        : html`<span class="aside"
              >${formatInteger(first + 1)}–${formatInteger(first + this.#rows.length)} of ${formatInteger(count)}</span
            >
            ${iconButton("previous", "Earlier cases", () => this.#show(this.#cases, first - PAGE_SIZE), { isAvailable: first > 0 })}
            ${iconButton("next", "Later cases", () => this.#show(this.#cases, first + PAGE_SIZE), { isAvailable: first + PAGE_SIZE < count })}`
    }`;
  }

  #type(text: string): void {
    this.#solving?.abort();
    this.#callbacks.runTask(() => this.#save(text));
    this.#showText(text);
  }

  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= MAX_INLINE_LENGTH) return;
    event.preventDefault();
    this.#openInput(() => Promise.resolve({ name: "The pasted text", text }));
  }

  #openInput(read: () => Promise<CasesInput>): void {
    const signal = this.#restart();
    this.#callbacks.runTask(async () => {
      const input = await read();
      const cases = await readInWorker(input, signal);
      await this.#save(input.text);
      signal.throwIfAborted();
      this.#showCases(input.text, cases);
    });
  }

  #restart(): AbortSignal {
    this.#solving?.abort();
    return (this.#solving = new AbortController()).signal;
  }

  async #save(text: string): Promise<void> {
    this.#callbacks.warn(await this.#saved.save(text, fileOf(text)));
  }

  #showText(text: string): void {
    this.#setText(text);
    try {
      this.#show(text.trim() ? readCases(text) : undefined);
    } catch (error) {
      this.#show(undefined, 0, messageOf(error));
    }
  }

  #showCases(text: string, cases: Cases): void {
    this.#setText(text);
    if (text.length > MAX_INLINE_LENGTH) this.#text = "";
    this.#show(cases);
  }

  #setText(text: string): void {
    this.#text = text;
    this.file = text.trim() ? fileOf(text) : undefined;
  }

  #show(cases: Cases | undefined, first = 0, error?: string): void {
    this.#rows = linesOf(cases?.targets ?? "", first, PAGE_SIZE).map((line, index) => ({
      answer: answerCases(line, first + index + 1).trimEnd(),
      target: solve(line).target,
    }));
    this.#cases = cases;
    this.#first = first;
    this.#error = error;
    this.#callbacks.changed();
  }
}

function fileOf(text: string): AttachedFile {
  return { name: "cases.txt", bytes: new TextEncoder().encode(text) };
}

function readInWorker({ name, text }: CasesInput, signal: AbortSignal): Promise<Cases> {
  return runJob(signal, "readCases", text).catch((cause: unknown) => {
    signal.throwIfAborted();
    throw new Error(`${name}: ${messageOf(cause)}`, { cause });
  });
}
