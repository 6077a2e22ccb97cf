import type { ExpogoExhibit } from "../expogo/exhibit";
import { ExhibitElement } from "./exhibit-element";

export class ExpogoElement extends ExhibitElement<ExpogoExhibit> {
  static readonly observedAttributes = ["target", "mode", "map", "follow"];

  constructor() {
    super("expogo", async (host, card) => (await import("../expogo/exhibit")).create(host, card));
  }

  /** The jumps' letters; empty at the origin or with no target; or `IMPOSSIBLE`. */
  get path(): string {
    return this.exhibit?.explorer.solution?.path ?? "";
  }

  /** A grid point in client pixels. Both are NaN before `ready`, or for a point behind the camera. */
  project(x: number | bigint, y: number | bigint): { x: number; y: number } {
    return this.exhibit?.project(Number(x), Number(y)) ?? { x: NaN, y: NaN };
  }
}
