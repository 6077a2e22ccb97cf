import { EXPOGO_ATTRIBUTES } from "../attributes/expogo";
import { allAttributeNames } from "../attributes/presentation";
import type { ExpogoExhibit } from "../expogo/exhibit";
import { once } from "../support/once";
import type { Expogo } from "../types";
import { ExhibitElement } from "./exhibit-element";

const load = once(async () => (await import("../expogo/exhibit")).create);

export class ExpogoElement extends ExhibitElement<ExpogoExhibit, string> implements Expogo {
  static readonly observedAttributes = allAttributeNames(EXPOGO_ATTRIBUTES);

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
