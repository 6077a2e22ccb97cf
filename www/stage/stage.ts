import type { Canvas, Picture, Renderer } from "../wasm/bindings";
import type { PageModule } from "../wasm/page-module";
import { sharedContext } from "./context";
import { drawLabels } from "./labels";
import { backgroundOf } from "./background";
import { placementOf } from "./placement";

/** A higher ratio looks little better, and heats phones. */
const MAX_PIXEL_RATIO = 2;
const MAX_PIXELS_PER_SIDE = 4096;

/** A narrower picture gets no badges, which would cover it. */
const THUMBNAIL_PX = 160;

/** The most times that `drawNow` calls `paint` for a picture that reports itself unfinished. */
const MAX_TRIES = 500;

type Outcome = "still" | "moving" | "unfinished";

/** Where one picture is drawn. `ratio` is the number of pixels to a CSS pixel. */
interface Surface extends Pick<Canvas, "pixels" | "size"> {
  context: CanvasRenderingContext2D;
  gl: WebGL2RenderingContext;
  ratio: number;
}

export type PaintCallback = (renderer: Renderer, canvas: Canvas) => Picture | undefined;

/** A figure's canvas. It draws only when something has changed and someone can see it, or is waiting for it. */
export class Stage {
  readonly canvas = document.createElement("canvas");
  /** While true, only `drawNow` draws. */
  isSuspended = false;
  /**
   * Called before each frame is painted, to advance whatever changes with time. It returns true to ask for another
   * frame. It is not called by `drawNow` or `print`, nor while no picture can be drawn.
   */
  onFrame: ((now: number) => boolean) | undefined;
  readonly #module: PageModule;
  readonly #paint: PaintCallback;
  readonly #onDraw: (error: unknown) => void;
  readonly #resizes = new ResizeObserver(() => this.invalidate());
  readonly #visibility = new IntersectionObserver((entries) => {
    this.#isVisible = entries.at(-1)?.isIntersecting ?? false;
    this.#schedule();
  });
  #isVisible = false;
  #isStale = true;
  #isDisposed = false;
  #frame: number | undefined;
  #timer: number | undefined;
  #waiting: (() => void)[] = [];

  /** `onDraw` is called after each drawing, with the error if it failed. */
  constructor(module: PageModule, label: string, paint: PaintCallback, onDraw: (error: unknown) => void) {
    this.#module = module;
    this.#paint = paint;
    this.#onDraw = onDraw;
    Object.assign(this.canvas, { tabIndex: 0, role: "application", ariaLabel: label });
    this.canvas.part.add("picture");
    // exhibit.css gives the background colour a transition, so this fires however the page changes its colours.
    this.canvas.addEventListener("transitionend", () => this.invalidate());
    // When the graphics process restarts, plain canvases come back blank too.
    this.canvas.addEventListener("contextrestored", () => this.invalidate());
  }

  /** Listens to the page until `signal` is aborted. */
  connect(signal: AbortSignal): void {
    this.#resizes.observe(this.canvas);
    this.#visibility.observe(this.canvas);
    this.#watchResolution(signal);
    addEventListener("afterprint", () => this.#afterPrint(), { signal });
    signal.addEventListener("abort", () => {
      this.#resizes.disconnect();
      this.#visibility.disconnect();
      this.#isVisible = false;
    });
  }

  dispose(): void {
    this.isSuspended = this.#isDisposed = true;
    this.#cancel();
    this.canvas.width = this.canvas.height = 0;
    this.#isStale = false;
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /** Width and height in CSS pixels. */
  get size(): [number, number] {
    const { width, height } = placementOf(this.canvas);
    return [width, height];
  }

  /** Draws the moment `now` at once, with `scale` pixels to a CSS pixel. */
  drawNow(now: number, scale?: number): HTMLCanvasElement {
    for (let tries = 0; tries < MAX_TRIES && this.#render(this.#surface(scale), now) === "unfinished";) tries++;
    this.invalidate();
    return this.canvas;
  }

  /** Draws now, on a light background, since printing does not wait for a frame. */
  print(): void {
    this.canvas.classList.add("printing");
    try {
      this.drawNow(performance.now(), MAX_PIXEL_RATIO);
    } catch (error) {
      this.#onDraw(error);
    }
  }

  invalidate(): void {
    this.#isStale = !this.#isDisposed;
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

  /** Resolves once every animation has finished. */
  async idle(): Promise<void> {
    while (this.#isStale) await this.drawn();
  }

  #watchResolution(signal: AbortSignal): void {
    const onChange = (): void => {
      this.invalidate();
      this.#watchResolution(signal);
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { signal, once: true });
  }

  #afterPrint(): void {
    this.canvas.classList.remove("printing");
    this.invalidate();
  }

  #cancel(): void {
    cancelAnimationFrame(this.#frame ?? 0);
    clearTimeout(this.#timer);
    this.#frame = this.#timer = undefined;
  }

  #schedule(): void {
    if (!this.#isStale || this.isSuspended) return;
    if (this.#isVisible || this.#waiting.length > 0) this.#frame ??= requestAnimationFrame((now) => this.#draw(now));
    if (this.#waiting.length > 0 && document.hidden) this.#drawSoon(performance.now());
  }

  /** Uses a timer, which fires before the next frame, and also in a hidden tab, which gets no frames. */
  #drawSoon(now: number): void {
    this.#timer ??= setTimeout(() => this.#draw(now));
  }

  #draw(now: number): void {
    this.#cancel();
    if (this.isSuspended) return;
    this.#isStale = false;
    let outcome: Outcome = "still";
    try {
      const surface = this.#surface();
      const wantsNextFrame = surface && this.onFrame?.(now);
      outcome = this.#render(surface, now);
      if (wantsNextFrame && outcome === "still") outcome = "moving";
    } catch (error) {
      this.#onDraw(error);
    }
    this.#isStale ||= outcome !== "still";
    if (outcome === "unfinished") {
      // Continue with the same `now`, or an animation would keep adding to the work.
      this.#drawSoon(now);
    } else {
      for (const resolve of this.#waiting.splice(0)) resolve();
      this.#schedule();
    }
  }

  /** Returns `undefined` if the canvas has no area. Throws if there is no WebGL. */
  #surface(scale?: number): Surface | undefined {
    const size = this.size;
    const ratio = Math.min(
      scale ?? devicePixelRatio * Math.max(1, placementOf(this.canvas).scale),
      MAX_PIXEL_RATIO,
      MAX_PIXELS_PER_SIDE / Math.max(...size),
    );
    const [width, height] = [Math.round(size[0] * ratio), Math.round(size[1] * ratio)];
    const context = this.canvas.getContext("2d");
    if (!context || width === 0 || height === 0) return undefined;
    return { context, gl: sharedContext(width, height), pixels: [width, height], size, ratio };
  }

  #render(surface: Surface | undefined, now: number): Outcome {
    if (!surface) return "still";
    const { context, gl, pixels, size, ratio } = surface;
    const [width, height] = pixels;
    const canvas: Canvas = { pixels, size, background: backgroundOf(this.canvas), now };
    const picture = this.#paint(this.#module.rendererFor(gl), canvas);
    if (gl.isContextLost() || picture?.unfinished) return "unfinished";
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    context.resetTransform();
    if (!picture) {
      context.clearRect(0, 0, width, height);
      return "still";
    }
    context.drawImage(gl.canvas, 0, gl.canvas.height - height, width, height, 0, 0, width, height);
    context.scale(ratio, ratio);
    drawLabels(context, size[0] < THUMBNAIL_PX ? picture.labels.filter(({ badge }) => !badge) : picture.labels);
    this.#onDraw(undefined);
    return picture.moving ? "moving" : "still";
  }
}
