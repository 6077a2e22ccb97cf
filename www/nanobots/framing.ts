import type { Camera } from "#nanobots";
import { applyView } from "../exhibit/camera";
import type { Attributes } from "./attributes";

/** Until the reader moves it, the camera frames the model at any size, or points as its attribute says. */
export class Framing {
  readonly #attributes: Attributes;
  readonly #camera: Camera;
  readonly #fitModel: (isAnimated: boolean) => void;
  #mode: "fitted" | "aimed" | "free" | "at fault" = "aimed";
  #framedSize = "";

  constructor(attributes: Attributes, camera: Camera, fitModel: (isAnimated: boolean) => void) {
    this.#attributes = attributes;
    this.#camera = camera;
    this.#fitModel = fitModel;
  }

  /** For the `camera` attribute, unless the figure would take this view anyway. */
  get view(): string | undefined {
    const isUsual = this.#mode === "fitted" || (this.#mode === "aimed" && !this.#attributes.get("camera"));
    return isUsual ? undefined : this.#camera.view();
  }

  /** Whether it was left close to a fault, which is no place from which to see the mended trace. */
  get isAtFault(): boolean {
    return this.#mode === "at fault";
  }

  /** Takes effect in the next picture. */
  reset(mode: "fitted" | "aimed"): void {
    this.#mode = mode;
    this.#framedSize = "";
  }

  release(mode: "free" | "at fault" = "free"): void {
    this.#mode = mode;
  }

  fit(isAnimated: boolean): void {
    this.#mode = "fitted";
    this.#fitModel(isAnimated);
  }

  /** Call before each picture that has a model in it. */
  keepUp(size: [number, number]): void {
    const isNewSize = this.#framedSize !== String(size);
    this.#framedSize = String(size);
    if (!isNewSize || this.#mode === "free" || this.isAtFault) return;
    this.#fitModel(false);
    try {
      if (this.#mode === "aimed") applyView(this.#camera, this.#attributes.get("camera"));
    } catch {
      // It was reported when the attribute was set.
    }
  }
}
