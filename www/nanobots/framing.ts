import type { Camera } from "#nanobots";
import { aimCamera } from "../exhibit/camera";
import { attributeOf } from "../state/attributes";

/** Until the reader moves it, the camera frames the model at any size, or points as its attribute says. */
export class Framing {
  readonly #host: HTMLElement;
  readonly #camera: Camera;
  readonly #fitModel: (isAnimated: boolean) => void;
  #mode: "fitted" | "aimed" | "free" | "at fault" = "aimed";
  #framedSize = "";

  constructor(host: HTMLElement, camera: Camera, fitModel: (isAnimated: boolean) => void) {
    this.#host = host;
    this.#camera = camera;
    this.#fitModel = fitModel;
  }

  /** For the `camera` attribute, unless the figure would take this view anyway. */
  get view(): string | undefined {
    const isUsual = this.#mode === "fitted" || (this.#mode === "aimed" && !attributeOf(this.#host, "camera"));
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
      if (this.#mode === "aimed") aimCamera(this.#host, this.#camera);
    } catch {
      // It was reported when the attribute was set.
    }
  }
}
