/** Browsers limit an element's height, and lose precision well before that. */
const MAX_HEIGHT = 4e6;
/** Near either end, a longer list scrolls pixel for pixel, so that both reach the end together. */
const EDGE = 20_000;
/** A scroll by more than this is a drag of the scroll bar. */
const MAX_STRIDE = 2000;

/** Maps a place from 0 to `from` onto one from 0 to `to`. */
function rescale(place: number, from: number, to: number): number {
  if (from === to || place <= EDGE) return place;
  if (place >= from - EDGE) return to - (from - place);
  return EDGE + ((place - EDGE) * (to - 2 * EDGE)) / (from - 2 * EDGE);
}

/**
 * Scrolls through any number of rows, of which only those in view are rendered. The scroll bar spans them all,
 * while the wheel and a finger move as far as in a short list.
 */
export class RowScroller {
  readonly rowHeight = matchMedia("(pointer: coarse)").matches ? 30 : 22;
  count = 0;
  readonly #onChange: () => void;
  readonly #sizes = new ResizeObserver(() => {
    this.#height = this.#element?.clientHeight ?? 0;
    this.#onChange();
  });
  #element: Element | undefined;
  #height = 0;
  /** How far down all the rows the view is, and how far the element is scrolled for that. */
  #top = 0;
  #scrollTop = 0;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** For a `ref` on the scrolling element. */
  readonly attach = (element: Element | undefined): void => {
    this.#sizes.disconnect();
    this.#element = element;
    if (element) this.#sizes.observe(element);
    this.#scrollTo(this.#top);
  };

  readonly onScroll = (): void => {
    const scrollTop = this.#element?.scrollTop ?? 0;
    const stride = scrollTop - this.#scrollTop;
    if (Math.abs(stride) < 1) return;
    this.#scrollTop = scrollTop;
    this.#top = Math.abs(stride) > MAX_STRIDE ? rescale(scrollTop, this.#maxScroll, this.#maxTop) : this.#top + stride;
    // The bar drifts from the rows in the middle, and must be back with them before an end.
    const drift = Math.abs(rescale(this.#top, this.#maxTop, this.#maxScroll) - scrollTop);
    const isNearEnd = Math.min(this.#top, this.#maxTop - this.#top) < EDGE;
    if (drift > (isNearEnd ? 2 : EDGE / 2)) this.#scrollTo(this.#top);
    this.#onChange();
  };

  /** Of the element that gives the scroll bar its length. */
  get contentHeight(): number {
    return Math.min(MAX_HEIGHT, this.count * this.rowHeight);
  }

  /** How many rows fit. It is 0 until the element has been measured. */
  get pageLength(): number {
    return Math.floor(this.#height / this.rowHeight);
  }

  /** The first row to render and the one after the last, with a few to spare on each side. */
  get range(): [number, number] {
    const first = Math.floor(this.#top / this.rowHeight);
    return [Math.max(0, first - 4), Math.min(this.count, first + this.pageLength + 6)];
  }

  /** Where a row is in the content. */
  offsetOf(row: number): number {
    return this.#scrollTop + row * this.rowHeight - this.#top;
  }

  /** Scrolls as little as shows the row and its neighbours, or centres it if it is far away. */
  reveal(row: number): void {
    const [height, at] = [this.rowHeight, row * this.rowHeight];
    const near = Math.min(at - height, Math.max(this.#top, at + 2 * height - this.#height));
    const top = Math.abs(near - this.#top) > this.#height ? at - (this.#height - height) / 2 : near;
    this.#scrollTo(top);
  }

  get #maxTop(): number {
    return Math.max(0, this.count * this.rowHeight - this.#height);
  }

  get #maxScroll(): number {
    return Math.max(0, this.contentHeight - this.#height);
  }

  #scrollTo(top: number): void {
    this.#top = Math.round(Math.max(0, Math.min(this.#maxTop, top)));
    this.#scrollTop = Math.round(rescale(this.#top, this.#maxTop, this.#maxScroll));
    // This may be in the middle of the render that gives the content its height.
    queueMicrotask(() => {
      if (this.#element) this.#element.scrollTop = this.#scrollTop;
    });
  }
}
