import { withContext } from "../support/errors";
import type { Camera } from "../wasm/bindings";

/** Applies the text of the `camera` attribute. Fit the camera first, since the text may give only part of a view. */
export function applyView(camera: Camera, view: string | undefined): void {
  if (view) withContext(`camera="${view}"`, () => camera.setView(view));
}
