// Browsers keep only about 16 WebGL contexts, so every figure draws with this one and copies the result.

let shared: WebGL2RenderingContext | null = null;

/** The context, with room for a picture of this many pixels in its bottom left corner. */
export function sharedContext(width: number, height: number): WebGL2RenderingContext {
  // Finished pictures are kept in each figure's own canvas, so a lost context is simply replaced when next needed.
  if (!shared || shared.isContextLost())
    shared = document.createElement("canvas").getContext("webgl2", { antialias: true });
  if (!shared) throw new Error("The picture needs WebGL 2, which this browser has turned off or does not have.");
  const { canvas } = shared;
  if (canvas.width < width) canvas.width = width;
  if (canvas.height < height) canvas.height = height;
  return shared;
}
