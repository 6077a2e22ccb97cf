import type { ExpogoExhibit } from "../expogo/exhibit";
import { PRESENTATION } from "../state/attributes";
import { once } from "../support/once";
import type { Expogo } from "../types";
import { ExhibitElement } from "./exhibit-element";

const attributes = ["target", "mode", "map", "follow", "keep", "jumps", "step", "autoplay", "camera"];
const load = once(async () => (await import("../expogo/exhibit")).create);

export class ExpogoElement extends ExhibitElement<ExpogoExhibit, string> implements Expogo {
  static readonly observedAttributes = [...attributes, ...PRESENTATION];

  constructor() {
    const title = "Expogo: a path of doubling jumps";
    super({ name: "expogo", title, attributes, load, read: (exhibit) => exhibit?.explorer.solution?.path ?? "" });
  }

  get path(): string {
    return this.readings;
  }

  project(x: number | bigint, y: number | bigint): { x: number; y: number } {
    return this.exhibit?.project(Number(x), Number(y)) ?? { x: NaN, y: NaN };
  }
}
