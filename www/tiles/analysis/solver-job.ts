import type { SolveProgress } from "#player";
import { html, nothing, type TemplateResult } from "lit-html";
import { isRetryable, messageOf } from "../../support/errors";
import { button } from "../../ui/controls";
import { capitalised, formatInteger } from "../../ui/format";
import { memoryBudget } from "../../wasm/workers";
import type { Figure } from "../figure";

/** The memory of a job that the reader has not asked for. A browser solves that much in about half a second. */
const QUICK_BYTES = 3_200_000;
/** On a larger board no game is that quick. */
export const QUICK_CELLS = 6;

type Work<Value> = (
  signal: AbortSignal,
  bytes: number,
  onProgress: (progress: SolveProgress) => void,
) => Promise<Value>;

/** Work of the solver, which may take minutes, and can be cancelled. */
export class SolverJob<Value> {
  value: Value | undefined;
  /** Resolves when the job has ended in any way. */
  readonly ended: Promise<void>;
  readonly #figure: Figure;
  readonly #life = new AbortController();
  readonly #isRequested: boolean;
  #progress: SolveProgress | undefined = { positions: 0, share: undefined };
  #refusal: string | undefined;

  /** A job that is not `isRequested` gives up, without a word, on any game that is not quick. */
  constructor(figure: Figure, work: Work<Value>, isRequested: boolean) {
    this.#figure = figure;
    this.#isRequested = isRequested;
    const onProgress = (progress: SolveProgress): void => {
      this.#progress = progress;
      figure.renderControls();
    };
    this.ended = figure.runTask(async () => {
      try {
        this.value = await work(this.#life.signal, isRequested ? memoryBudget() : QUICK_BYTES, onProgress);
      } catch (error) {
        if (this.#life.signal.aborted) return;
        this.#life.abort();
        if (isRetryable(error)) throw error;
        if (isRequested) this.#refusal = messageOf(error);
      } finally {
        this.#progress = undefined;
        figure.renderControls();
      }
    });
  }

  /** Also ends the worker that holds the result. */
  cancel(): void {
    this.#life.abort();
  }

  /** What to show until there is a value: the progress, why the game was refused, or else `offer`. */
  status(offer: TemplateResult): TemplateResult {
    if (this.#refusal) return html`<p role="status">${capitalised(this.#refusal)}.</p>`;
    if (!this.#progress) return offer;
    if (!this.#isRequested) return html``;
    const { positions, share } = this.#progress;
    const cancel = (): void => {
      this.cancel();
      this.#figure.renderControls();
    };
    return html`<div class="solving">
      <span>${formatInteger(positions)} positions${share === undefined ? "…" : ""}</span>
      <progress aria-label="Solving" max="1" value=${share ?? nothing}></progress>
      ${button("Cancel", cancel)}
    </div>`;
  }
}
