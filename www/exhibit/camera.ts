import { attributeOf } from "../state/attributes";
import { blaming } from "../support/errors";
import type { Camera } from "../wasm/bindings";

/** Points `camera` as the attribute says, and tells whether there is one. Fit it first: the text may leave parts out. */
export function aimCamera(host: HTMLElement, camera: Camera): boolean {
  const view = attributeOf(host, "camera");
  if (view) blaming(`camera="${view}"`, () => camera.setView(view));
  return view !== undefined;
}
