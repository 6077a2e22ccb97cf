import { EXPOGO_ATTRIBUTES } from "../attributes/expogo";
import { allAttributeNames } from "../attributes/presentation";
import type { ExpogoExhibit } from "../expogo/exhibit";
import type { Expogo } from "../types";
import { ExhibitElement } from "./exhibit-element";

const load = (): Promise<typeof import("../expogo/exhibit")> => import("../expogo/exhibit");

export class ExpogoElement extends ExhibitElement<ExpogoExhibit, string> implements Expogo {
  static readonly observedAttributes = allAttributeNames(EXPOGO_ATTRIBUTES);
  declare jumps: Expogo["jumps"];
  declare target: Expogo["target"];
  declare readonly x: Expogo["x"];
  declare readonly y: Expogo["y"];

  static {
    this.defineValues("jumps", "target", "x", "y");
  }

  constructor() {
    super({ name: "expogo", load, read: (exhibit) => exhibit?.controller.solution?.path ?? "" });
  }

  get path(): string {
    return this.properties;
  }

  project(x: number | bigint, y: number | bigint): { x: number; y: number } {
    return this.exhibit?.project(Number(x), Number(y)) ?? { x: NaN, y: NaN };
  }
}
