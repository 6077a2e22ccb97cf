import type { Canvas, Picture, Renderer } from "./bindings";
import { sharedContext } from "./context";
import { drawLabels } from "./labels";
import type { PageModule } from "./page-module";

/** Finer screens gain little from more, and phones pay for it in heat. */
const MAX_PIXEL_RATIO = 2;
const MAX_PIXELS_PER_SIDE = 4096;

export type Painter = (renderer: Renderer, canvas: Canvas) => Picture | undefined;

export function prefersMotion(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** A figure's canvas. It draws only when something has changed and someone can see it, or is waiting for it. */
export class Stage {
  readonly canvas = document.createElement("canvas");
  readonly #module: PageModule;
  readonly #paint: Painter;
  readonly #onError: (error: unknown) => void;
  readonly #resizes = new ResizeObserver(() => this.invalidate());
  readonly #sightings = new IntersectionObserver((entries) => {
    this.#isVisible = entries.at(-1)?.isIntersecting ?? false;
    this.#schedule();
  });
  #isVisible = false;
  #isStale = true;
  #frame: number | undefined;
  #timer: number | undefined;
  #waiting: (() => void)[] = [];

  constructor(module: PageModule, label: string, paint: Painter, onError: (error: unknown) => void) {
    this.#module = module;
    this.#paint = paint;
    this.#onError = onError;
    Object.assign(this.canvas, { tabIndex: 0, role: "application", ariaLabel: label });
    // The style sheet gives `color` a transition, so this fires however the page changes its scheme.
    this.canvas.addEventListener("transitionend", () => this.invalidate());
  }

  connect(): void {
    this.#resizes.observe(this.canvas);
    this.#sightings.observe(this.canvas);
  }

  disconnect(): void {
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.#isVisible = false;
  }

  /** Width and height in CSS pixels. */
  get size(): [number, number] {
    const { width, height } = this.canvas.getBoundingClientRect();
    return [width, height];
  }

  get isDark(): boolean {
    return getComputedStyle(this.canvas).color === "rgb(255, 255, 255)";
  }

  invalidate(): void {
    this.#isStale = true;
    this.#schedule();
  }

  /** Resolves once the canvas is up to date, even off screen. */
  drawn(): Promise<void> {
    if (!this.#isStale) return Promise.resolve();
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#schedule();
    });
  }

  /** Resolves once every animation has run its course. */
  async atRest(): Promise<void> {
    while (this.#isStale) await this.drawn();
  }

  #schedule(): void {
    if (!this.#isStale) return;
    if (this.#isVisible || this.#waiting.length > 0) this.#frame ??= requestAnimationFrame((now) => this.#draw(now));
    if (this.#waiting.length > 0 && document.hidden) this.#drawSoon(performance.now());
  }

  /** Sooner than the next frame, and also in a hidden tab, which gets none. */
  #drawSoon(now: number): void {
    this.#timer ??= setTimeout(() => this.#draw(now));
  }

  #draw(now: number): void {
    cancelAnimationFrame(this.#frame ?? 0);
    clearTimeout(this.#timer);
    this.#frame = this.#timer = undefined;

    this.#isStale = false;
    let outcome = "still";
    try {
      outcome = this.#render(now);
    } catch (error) {
      this.#onError(error);
    }
    this.#isStale ||= outcome !== "still";
    if (outcome === "unfinished") {
      // It is taken up again at the same moment, so that it has a fixed goal.
      this.#drawSoon(now);
    } else {
      for (const resolve of this.#waiting.splice(0)) resolve();
      this.#schedule();
    }
  }

  #render(now: number): "still" | "moving" | "unfinished" {
    const size = this.size;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO, MAX_PIXELS_PER_SIDE / Math.max(...size));
    const [width, height] = [Math.round(size[0] * ratio), Math.round(size[1] * ratio)];
    const context = this.canvas.getContext("2d");
    if (!context || width === 0 || height === 0) return "still";

    const gl = sharedContext(width, height);
    const renderer = this.#module.rendererFor(gl);
    const picture = this.#paint(renderer, { pixels: [width, height], size, dark: this.isDark, now });
    if (gl.isContextLost() || picture?.unfinished) return "unfinished";
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    context.resetTransform();
    if (!picture) {
      context.clearRect(0, 0, width, height);
      return "still";
    }
    context.drawImage(gl.canvas, 0, gl.canvas.height - height, width, height, 0, 0, width, height);
    context.scale(ratio, ratio);
    drawLabels(context, picture.labels);
    return picture.moving ? "moving" : "still";
  }
}
