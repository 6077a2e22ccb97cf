import type { ListingSize } from "#solver";
import { html, nothing, type TemplateResult } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { formatInteger } from "../../../../ui/format";
import type { Figure } from "../../../mode";
import type { Lane } from "../../../runs/lane";
import type { Viewer } from "../../viewer";
import { LaneWorker } from "../lane-worker";
import { RowScroller } from "./row-scroller";

/** How many rows are fetched on each side of those in view. */
const SPARE_ROWS = 60;

/** A lane's trace, a step to a row, at the step on show. Row 0 is the start, and row `n` has line `n - 1`. */
export class Listing {
  readonly lane: Lane;
  readonly #viewer: Viewer;
  readonly #worker: LaneWorker<ListingSize>;
  readonly #scroller: RowScroller;
  #fetched = { start: 0, lines: [] as string[] };
  /** It follows the replay as soon as the lines there have been fetched, so that fast play shows no empty rows. */
  #current: number | undefined;

  constructor(figure: Figure, viewer: Viewer, lane: Lane, trace: Uint8Array) {
    this.lane = lane;
    this.#viewer = viewer;
    this.#worker = new LaneWorker(figure, (worker) => worker("openListing", trace));
    this.#scroller = new RowScroller(() => figure.renderControls());
  }

  stop(): void {
    this.#worker.stop();
  }

  template(): TemplateResult {
    const [scroller, size] = [this.#scroller, this.#worker.summary];
    scroller.count = size ? size.lines + 1 : 0;
    if (size && scroller.pageLength > 0) this.#follow();
    const [start, end] = scroller.range;
    const isInView = this.#current !== undefined && this.#current >= start && this.#current < end;
    const digits = formatInteger(size?.steps ?? 0).length;
    return html`<div
      class="listing"
      role="listbox"
      tabindex="0"
      aria-label="Steps"
      aria-busy=${!size}
      aria-activedescendant=${isInView ? `step-${this.#current ?? 0}` : nothing}
      .style=${`--row: ${scroller.rowHeight}px; --digits: ${digits}; --height: ${scroller.contentHeight}px; --offset: ${scroller.offsetOf(start)}px`}
      ${ref(scroller.attach)}
      @scroll=${scroller.onScroll}
      @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
    >
      <div>${Array.from({ length: end - start }, (_, index) => this.#row(start + index))}</div>
    </div>`;
  }

  #row(row: number): TemplateResult {
    const { fault, steps } = this.lane;
    const isStep = row <= (this.#worker.summary?.steps ?? 0);
    // A trace that ends too soon has no row for the step that fails.
    const isFaulty = fault && row === Math.min(fault.causeStep, this.#scroller.count - 1);
    const text = row === 0 ? "Start" : this.#fetched.lines[row - 1 - this.#fetched.start];
    return html`<div
      id="step-${row}"
      role="option"
      class=${isFaulty ? "is-faulty" : row === 0 || row > steps ? "is-unrun" : ""}
      aria-selected=${row === this.#current}
      aria-posinset=${row + 1}
      aria-setsize=${this.#scroller.count}
      @click=${() => this.#seek(row)}
    >
      <b>${isStep ? formatInteger(row) : ""}</b> <span>${text}</span>
    </div>`;
  }

  #follow(): void {
    const [scroller, { step }] = [this.#scroller, this.lane.status];
    const moveToStep = (): void => scroller.reveal((this.#current = step));
    const page = scroller.pageLength + 6;
    if (step !== this.#current && this.#has(step - page, step + page)) moveToStep();
    if (step !== this.#current) this.#fetch(step - page, step + page, moveToStep);
    else if (!this.#has(...scroller.range)) this.#fetch(...scroller.range);
  }

  #has(first: number, end: number): boolean {
    const { start, lines } = this.#fetched;
    return start <= Math.max(0, first - 1) && Math.min(end, this.#scroller.count) - 1 <= start + lines.length;
  }

  #fetch(first: number, end: number, then?: () => void): void {
    const start = Math.max(0, first - SPARE_ROWS);
    this.#worker.ask(async (worker) => {
      this.#fetched = { start, lines: await worker("listLines", start, end + SPARE_ROWS) };
      then?.();
    });
  }

  #seek(step: number): void {
    this.#viewer.playback.jumpTo(Math.min(step, this.lane.steps));
  }

  #onKey(event: KeyboardEvent): void {
    const [{ step }, page] = [this.lane.status, Math.max(1, this.#scroller.pageLength - 1)];
    const strides: Partial<Record<string, number>> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    const stride = strides[event.key];
    // Left and right scroll a long line, so they are kept from the figure, where they step.
    if (/^Arrow(Left|Right)$/.test(event.key)) event.stopPropagation();
    if (stride === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // The reader may have scrolled away from a step that stays the same.
    this.#current = undefined;
    this.#seek(step + stride);
  }
}
