// Has a scene draw one picture, and copies it to a figure's canvas.
import type { Canvas, Detail, Picture } from "../wasm/bindings";
import { backgroundOf } from "./background";
import { sharedContext } from "./context";
import { drawLabels } from "./labels";
import { placementOf } from "./placement";

/** A higher ratio looks little better, and heats phones. */
export const MAX_PIXEL_RATIO = 2;
/** A lower one is too blurred to follow, even in motion. */
const MIN_PIXEL_RATIO = 0.7;
const MAX_PIXELS_PER_SIDE = 4096;

/** A narrower picture gets no badges, which would cover it. */
const THUMBNAIL_PX = 160;

/** Where one picture is drawn. */
export class Surface {
  readonly #context: CanvasRenderingContext2D;
  readonly #size: [number, number];
  /** Pixels to a CSS pixel. */
  readonly #ratio: number;
  readonly #gl: WebGL2RenderingContext;

  /** Returns `undefined` if the canvas has no area. Throws if there is no WebGL. */
  static of(canvas: HTMLCanvasElement, ratio?: number): Surface | undefined {
    const { width, height, scale } = placementOf(canvas);
    const wanted = ratio ?? devicePixelRatio * Math.max(1, scale);
    const allowed = Math.min(wanted, MAX_PIXEL_RATIO, MAX_PIXELS_PER_SIDE / Math.max(width, height));
    const context = canvas.getContext("2d");
    return context && Math.min(width, height) * allowed >= 1
      ? new Surface(context, [width, height], allowed)
      : undefined;
  }

  private constructor(context: CanvasRenderingContext2D, size: [number, number], ratio: number) {
    this.#context = context;
    this.#size = size;
    this.#ratio = ratio;
    this.#gl = sharedContext(...this.#pixels(1));
  }

  /** Draws at `scale` times the canvas's resolution. The last picture stays if this one is unfinished or only prepares. */
  render(
    paint: (gl: WebGL2RenderingContext, canvas: Canvas) => Picture | undefined,
    now: number,
    detail: Detail,
    scale: number,
  ): Picture | "blank" | "unfinished" {
    const [context, size, [width, height]] = [this.#context, this.#size, this.#pixels(1)];
    const [{ canvas }, gl] = [context, this.#gl];
    const pixels = this.#pixels(Math.max(scale, Math.min(1, MIN_PIXEL_RATIO / this.#ratio)));
    const picture = paint(gl, { pixels, size, background: backgroundOf(canvas), now, detail });
    if (gl.isContextLost() || picture?.unfinished) return "unfinished";
    if (picture && detail === "preparing") return picture;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.resetTransform();
    if (!picture) {
      context.clearRect(0, 0, width, height);
      return "blank";
    }
    context.drawImage(gl.canvas, 0, gl.canvas.height - pixels[1], ...pixels, 0, 0, width, height);
    context.scale(this.#ratio, this.#ratio);
    drawLabels(context, size[0] < THUMBNAIL_PX ? picture.labels.filter(({ badge }) => !badge) : picture.labels);
    return picture;
  }

  #pixels(scale: number): [number, number] {
    const along = (side: number): number => Math.ceil(Math.round(side * this.#ratio) * scale);
    return [along(this.#size[0]), along(this.#size[1])];
  }
}
