/** Calls `onFrame` for as long as that returns true and `element` is on screen. It stands in for a stage's frames. */
export class Ticker {
  readonly #onFrame: (now: number) => boolean;
  readonly #visibility = new IntersectionObserver((entries) => {
    this.#isVisible = entries.at(-1)?.isIntersecting ?? false;
    this.start();
  });
  #isVisible = false;
  #isDue = false;

  constructor(element: Element, onFrame: (now: number) => boolean) {
    this.#onFrame = onFrame;
    this.#visibility.observe(element);
  }

  start(): void {
    if (!this.#isVisible || this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame((now) => {
      this.#isDue = false;
      if (this.#onFrame(now)) this.start();
    });
  }
}
