import { answerCases, readCases, solve, type Cases } from "#expogo";
import { html, nothing, type TemplateResult } from "lit-html";
import { readBytes } from "../files/bytes";
import { messageOf } from "../support/errors";
import { button, iconButton, valueOf } from "../ui/controls";
import { formatCount, formatInteger } from "../ui/format";
import { filePicker } from "../ui/file-drop";
import { runJob } from "./module";

const PAGE_SIZE = 100;
const EXAMPLE = "5\n2 3\n-6 5\n4 4\n0 1\n1000 -999\n";
/** Longer input is read in a worker and kept out of the text box, which would be too slow. */
const MAX_INLINE_LENGTH = 50_000;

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

/** Unpacks the file if it is gzipped. Unlike `Blob.text`, `readAsText` honours a UTF-16 byte-order mark. */
async function readText(file: File): Promise<string> {
  const blob = new Blob([await readBytes(file.name, file)]);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () =>
      reject(new Error(`${file.name}: could not be read (${messageOf(reader.error)})`)),
    );
    reader.readAsText(blob);
  });
}

export interface CaseListCallbacks {
  runTask: (work: () => Promise<void>) => void;
  pick: (target: string) => void;
  refresh: () => void;
}

/** Code Jam input and its answers. */
export class CaseList {
  readonly #callbacks: CaseListCallbacks;
  #text = "";
  #cases: Cases | undefined;
  #error: string | undefined;
  #first = 0;
  #rows: Row[] = [];
  #solving: AbortController | undefined;

  constructor(callbacks: CaseListCallbacks) {
    this.#callbacks = callbacks;
  }

  get isEmpty(): boolean {
    return !this.#text && !this.#cases;
  }

  stop(): void {
    this.#solving?.abort();
  }

  /** An invalid file leaves the list as it was. */
  open([file]: File[]): void {
    if (file) this.#readInWorker(file.name, () => readText(file));
  }

  template(current: string | undefined): TemplateResult {
    const row = ({ answer, target }: Row): TemplateResult =>
      html`<li>
        <button aria-pressed=${target === current} title="(${target})" @click=${() => this.#callbacks.pick(target)}>
          ${answer}
        </button>
      </li>`;
    return html`<div class="cases ${this.isEmpty ? "empty" : ""}">
      <textarea
        aria-label="Code Jam input"
        placeholder=${"Paste or drop Code Jam input:\n2\n2 3\n-1 -1"}
        spellcheck="false"
        .value=${this.#text}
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
    const copy = (): void =>
      this.#callbacks.runTask(async () => {
        // Some browsers allow copying only straight after the click.
        const isSmall = targets.length <= MAX_INLINE_LENGTH;
        const answers = isSmall
          ? answerCases(targets, 1)
          : await runJob(new AbortController().signal, "answerCases", targets, 1);
        await navigator.clipboard.writeText(answers);
      });
    return html`${button("Copy", copy)}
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
    this.#text = text;
    try {
      this.#show(text.trim() ? readCases(text) : undefined);
    } catch (error) {
      this.#show(undefined, 0, messageOf(error));
    }
  }

  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= MAX_INLINE_LENGTH) return;
    event.preventDefault();
    this.#readInWorker("The pasted text", () => Promise.resolve(text));
  }

  #readInWorker(name: string, read: () => Promise<string>): void {
    this.#solving?.abort();
    const { signal } = (this.#solving = new AbortController());
    this.#callbacks.runTask(async () => {
      const text = await read();
      const cases = await runJob(signal, "readCases", text).catch((cause: unknown) => {
        signal.throwIfAborted();
        throw new Error(`${name}: ${messageOf(cause)}`, { cause });
      });
      this.#text = text.length <= MAX_INLINE_LENGTH ? text : "";
      this.#show(cases);
    });
  }

  #show(cases: Cases | undefined, first = 0, error?: string): void {
    this.#rows = linesOf(cases?.targets ?? "", first, PAGE_SIZE).map((line, index) => ({
      answer: answerCases(line, first + index + 1).trimEnd(),
      target: solve(line).target,
    }));
    this.#cases = cases;
    this.#first = first;
    this.#error = error;
    this.#callbacks.refresh();
  }
}
