import { setAttributes } from "../support/dom";
import type { Canvas, Detail, Picture, Renderer } from "../wasm/bindings";
import type { PageModule } from "../wasm/page-module";
import { Backlog } from "./backlog";
import { placementOf } from "./placement";
import { Quality, type Level } from "./quality";
import { MAX_PIXEL_RATIO, Surface } from "./surface";

/** The most times that `drawNow` calls `paint` for one picture. */
const MAX_TRIES = 500;
/** A picture is refined after this many frames without a change, so that a pause in a drag does not start it. */
const REST_FRAMES = 8;
/** Where frames are slow, full light holds up the page, so it waits until the reader has more surely stopped. */
const SLOW_REST_FRAMES = 40;

type Outcome = "still" | "moving" | "unfinished";

export type PaintCallback = (renderer: Renderer, canvas: Canvas) => Picture | undefined;

/**
 * A figure's canvas. It draws only when something has changed and someone can see it, or is waiting for it.
 * While changes go on it draws as well as the device can keep up with. At rest it refines the picture, and then stops.
 */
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
  readonly #quality = new Quality();
  readonly #backlog = new Backlog();
  /** The detail with which to draw the picture again at rest, unless it is as good as it gets. */
  #refinement: Detail | undefined;
  /** Whether the picture has less than the canvas's resolution. */
  #isBlurred = false;
  #framesAtRest = 0;
  /** The time of the last frame, if a change was drawn in it. */
  #drawnAt: number | undefined;
  #isVisible = false;
  #isStale = true;
  #isDisposed = false;
  #frame: number | undefined;
  #timer: number | undefined;
  #retry: number | undefined;
  #waiting: (() => void)[] = [];

  /** `onDraw` is called after each drawing, with the error if it failed. */
  constructor(module: PageModule, label: string, paint: PaintCallback, onDraw: (error: unknown) => void) {
    this.#module = module;
    this.#paint = paint;
    this.#onDraw = onDraw;
    setAttributes(this.canvas, { tabindex: "0", role: "application", "aria-label": label });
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
    this.#backlog.clear();
    this.canvas.width = this.canvas.height = 0;
    this.#isStale = this.#isBlurred = false;
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /** Width and height in CSS pixels. */
  get size(): [number, number] {
    const { width, height } = placementOf(this.canvas);
    return [width, height];
  }

  /**
   * Draws the moment `now` at once, fully refined, with `ratio` pixels to a CSS pixel. One of many frames is left as a
   * draft if that is all that the device can play.
   */
  drawNow(now: number, ratio?: number, isOneOfMany = false): HTMLCanvasElement {
    const isDraft = isOneOfMany && this.#quality.level.detail === "draft";
    let detail: Detail | undefined = isDraft ? "draft" : "full";
    for (let tries = 0; detail && tries < MAX_TRIES; tries++) {
      const surface = Surface.of(this.canvas, ratio);
      if (!surface) break;
      if (this.#render(surface, now, { detail, scale: 1 }) !== "unfinished")
        detail = isDraft ? undefined : this.#refinement;
    }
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

  /** Resolves once the canvas is up to date and sharp, even off screen. Its light may still be refined. */
  drawn(): Promise<void> {
    this.#isStale ||= this.#isBlurred;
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
    clearTimeout(this.#retry);
    this.#frame = this.#timer = undefined;
  }

  #schedule(): void {
    const isAwaited = this.#isStale && this.#waiting.length > 0;
    const hasWork = this.#isStale || this.#refinement !== undefined || this.#drawnAt !== undefined;
    if (this.isSuspended || !(isAwaited || (hasWork && this.#isVisible))) {
      this.#drawnAt = undefined;
      return;
    }
    this.#frame ??= requestAnimationFrame((now) => this.#onAnimationFrame(now));
    if (isAwaited && document.hidden) this.#drawSoon(performance.now());
  }

  /** Uses a timer, which fires before the next frame, and also in a hidden tab, which gets no frames. */
  #drawSoon(now: number): void {
    this.#timer ??= setTimeout(() => this.#draw(now));
  }

  #onAnimationFrame(now: number): void {
    this.#frame = undefined;
    const { waitMs } = this.#backlog;
    if (waitMs !== undefined) {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#schedule(), waitMs);
      return;
    }
    const drawnAt = this.#drawnAt;
    this.#drawnAt = undefined;
    if (drawnAt !== undefined) this.#quality.measure(now - drawnAt);
    const detail = this.#refinement;
    const rest = this.#quality.level.scale < 1 && detail !== "draft" ? SLOW_REST_FRAMES : REST_FRAMES;
    if (this.#isStale) this.#draw(now, drawnAt !== undefined);
    else if (!detail || ++this.#framesAtRest < rest) this.#schedule();
    else this.#attempt(now, (surface) => this.#render(surface, now, { detail, scale: 1 }));
  }

  /** Only a picture that follows another, and that no one waits for, may have less than the full resolution. */
  #draw(now: number, isInSequence = false): void {
    const { detail, scale } = this.#quality.level;
    const level = { detail, scale: isInSequence && this.#waiting.length === 0 ? scale : 1 };
    this.#framesAtRest = 0;
    this.#attempt(now, (surface) => {
      const wantsNextFrame = this.onFrame?.(now);
      const outcome = this.#render(surface, now, level);
      if (outcome !== "unfinished") this.#drawnAt = now;
      return wantsNextFrame && outcome === "still" ? "moving" : outcome;
    });
  }

  #attempt(now: number, draw: (surface: Surface) => Outcome): void {
    this.#cancel();
    if (this.isSuspended) return;
    this.#isStale = this.#isBlurred = false;
    this.#refinement = undefined;
    let outcome: Outcome = "still";
    try {
      const surface = Surface.of(this.canvas);
      if (surface) outcome = draw(surface);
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

  #render(surface: Surface, now: number, { detail, scale }: Level): Outcome {
    const paint = (gl: WebGL2RenderingContext, canvas: Canvas): Picture | undefined => {
      const picture = this.#paint(this.#module.rendererFor(gl), canvas);
      this.#backlog.add(gl);
      return picture;
    };
    const picture = surface.render(paint, now, detail, scale);
    if (picture === "unfinished") return picture;
    this.#refinement = undefined;
    if (picture === "blank") return "still";
    this.#isBlurred = scale < 1;
    this.#refinement = this.#isBlurred ? detail : picture.nextDetail;
    this.#onDraw(undefined);
    return picture.moving ? "moving" : "still";
  }
}
