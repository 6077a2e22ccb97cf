import { answerCases, readCases, solve, type Cases } from "#expogo";
import { html, nothing, type TemplateResult } from "lit-html";
import { readBytes } from "../files/bytes";
import { asUtf8 } from "../files/text";
import { messageOf } from "../support/errors";
import { button, iconButton, valueOf } from "../ui/controls";
import { formatCount, formatInteger } from "../ui/format";
import { filePicker } from "../ui/file-drop";
import { runJob } from "./module";

const PAGE = 100;
const EXAMPLE = "5\n2 3\n-6 5\n4 4\n0 1\n1000 -999\n";
/** More than this is read in a worker and kept out of the text box, which would crawl. */
const SMALL_BYTES = 50_000;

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

export interface CaseEvents {
  runTask: (work: () => Promise<void>) => void;
  pick: (target: string) => void;
  refresh: () => void;
}

/** Code Jam input and its answers. */
export class CaseList {
  readonly #events: CaseEvents;
  #text = "";
  #cases: Cases | undefined;
  #trouble: string | undefined;
  #first = 0;
  #rows: Row[] = [];
  #solving: AbortController | undefined;

  constructor(events: CaseEvents) {
    this.#events = events;
  }

  get isEmpty(): boolean {
    return !this.#text && !this.#cases;
  }

  stop(): void {
    this.#solving?.abort();
  }

  /** A wrong file leaves the list as it was. */
  open([file]: File[]): void {
    if (file) this.#solveWhole(file.name, async () => asUtf8(await readBytes(file.name, file)));
  }

  template(current: string | undefined): TemplateResult {
    const row = ({ answer, target }: Row): TemplateResult =>
      html`<li>
        <button aria-pressed=${target === current} title="(${target})" @click=${() => this.#events.pick(target)}>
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
        <p class="bad" role="status">${this.#trouble ?? nothing}</p>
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
      this.#events.runTask(async () => {
        // Some browsers allow copying only straight after the click.
        const isSmall = targets.length <= SMALL_BYTES;
        const answers = isSmall
          ? answerCases(targets, 1)
          : await runJob(new AbortController().signal, "answerCases", targets, 1);
        await navigator.clipboard.writeText(answers);
      });
    return html`${button("Copy", copy)}
    ${
      count <= PAGE
        ? html`<span class="aside">${formatCount(count, "case")}</span>`
        : html`<span class="aside"
              >${formatInteger(first + 1)}–${formatInteger(first + this.#rows.length)} of ${formatInteger(count)}</span
            >
            ${iconButton("previous", "Earlier cases", () => this.#show(this.#cases, first - PAGE), { isAvailable: first > 0 })}
            ${iconButton("next", "Later cases", () => this.#show(this.#cases, first + PAGE), { isAvailable: first + PAGE < count })}`
    }`;
  }

  #type(text: string): void {
    this.#solving?.abort();
    this.#text = text;
    try {
      this.#show(text.trim() ? readCases(new TextEncoder().encode(text)) : undefined);
    } catch (error) {
      this.#show(undefined, 0, messageOf(error));
    }
  }

  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= SMALL_BYTES) return;
    event.preventDefault();
    this.#solveWhole("The pasted text", () => Promise.resolve(new TextEncoder().encode(text)));
  }

  #solveWhole(name: string, read: () => Promise<Uint8Array>): void {
    this.#solving?.abort();
    const { signal } = (this.#solving = new AbortController());
    this.#events.runTask(async () => {
      const bytes = await read();
      const cases = await runJob(signal, "readCases", bytes).catch((cause: unknown) => {
        signal.throwIfAborted();
        throw new Error(`${name}: ${messageOf(cause)}`, { cause });
      });
      this.#text = bytes.length <= SMALL_BYTES ? new TextDecoder().decode(bytes) : "";
      this.#show(cases);
    });
  }

  #show(cases: Cases | undefined, first = 0, trouble?: string): void {
    this.#rows = linesOf(cases?.targets ?? "", first, PAGE).map((line, index) => ({
      answer: answerCases(line, first + index + 1).trimEnd(),
      target: solve(line).target,
    }));
    this.#cases = cases;
    this.#first = first;
    this.#trouble = trouble;
    this.#events.refresh();
  }
}
