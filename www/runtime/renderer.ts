// Browsers keep only about 16 WebGL contexts, so every figure draws with this one and copies the result.
import { Renderer } from "#core";

export interface SharedRenderer {
  readonly renderer: Renderer;
  readonly gl: WebGL2RenderingContext;
}

let shared: SharedRenderer | undefined;

/** The renderer, with room for a picture of this many pixels in its bottom left corner. */
export function sharedRenderer(width: number, height: number): SharedRenderer {
  // Finished pictures live in each figure's own canvas, so a lost context is simply replaced when next needed.
  if (shared?.gl.isContextLost()) {
    shared.renderer.free();
    shared = undefined;
  }
  if (!shared) {
    const gl = document.createElement("canvas").getContext("webgl2", { antialias: true });
    if (!gl) throw new Error("The picture needs WebGL 2, which this browser has turned off or does not have.");
    shared = { renderer: new Renderer(gl), gl };
  }
  const { canvas } = shared.gl;
  if (canvas.width < width) canvas.width = width;
  if (canvas.height < height) canvas.height = height;
  return shared;
}
