import { insetsOf } from "../stage/covered";
import type { Stage } from "../stage/stage";
import { applyView } from "../exhibit/camera";
import { prefersMotion } from "../support/motion";
import { OrbitControls, type OrbitOptions } from "../ui/orbit";
import type { Camera } from "../wasm/bindings";
import type { Attributes } from "./attributes";

/** What places the camera: the model's size, the `camera` attribute, the reader, or a fault that is being shown. */
type Source = "fitted" | "attribute" | "reader" | "fault";

/** Keeps a mode's camera on its model at any size of picture, until the reader moves it. */
export class Framing {
  readonly camera: Camera;
  readonly #attributes: Attributes;
  readonly #stages: readonly Stage[];
  readonly #fitModel: (isAnimated: boolean) => void;
  #source: Source = "attribute";
  #framedSize = "";
  #isSmooth = false;

  constructor(
    attributes: Attributes,
    camera: Camera,
    stages: readonly Stage[],
    fitModel: (isAnimated: boolean) => void,
  ) {
    this.#attributes = attributes;
    this.camera = camera;
    this.#stages = stages;
    this.#fitModel = (isAnimated) => {
      // A model leaves the corners free, and clearing their buttons would push it off centre.
      if (stages[0]) camera.setInsets(...insetsOf(stages[0].canvas, ".camera, .corner"));
      fitModel(isAnimated);
    };
  }

  /** The value for the `camera` attribute, or `undefined` if the default view is the same. */
  get view(): string | undefined {
    const isDefault = this.#source === "fitted" || (this.#source === "attribute" && !this.#attributes.get("camera"));
    return isDefault ? undefined : this.camera.view();
  }

  get isAtFault(): boolean {
    return this.#source === "fault";
  }

  /** Takes effect in the next picture. */
  reset(source: "fitted" | "attribute"): void {
    this.#source = source;
    this.#framedSize = "";
    this.#invalidate();
  }

  /** Applies the `camera` attribute, and throws if it is invalid. */
  aim(view: string | undefined, isSmooth = false): void {
    const start = this.camera.pose();
    this.reset("attribute");
    applyView(this.camera, view);
    // That only checked the view. The next picture moves to it, once the model has been fitted.
    if ((this.#isSmooth = isSmooth)) this.camera.easeFrom(start);
    else start.free();
  }

  /** Stops refitting, since something else has placed the camera. */
  release(source: "reader" | "fault"): void {
    this.#source = source;
  }

  /** Lets the reader move the camera on `stage`. */
  orbitControls(stage: Stage, options: Partial<Omit<OrbitOptions, "onMove">>): OrbitControls {
    return new OrbitControls(stage.canvas, this.camera, {
      ...options,
      onMove: () => {
        this.release("reader");
        this.#invalidate();
      },
      onFit: () => {
        this.#source = "fitted";
        this.#fitModel(prefersMotion());
        this.#invalidate();
        options.onFit?.();
      },
    });
  }

  /** Call before each picture that has a model in it. */
  update(size: [number, number]): void {
    const isNewSize = this.#framedSize !== String(size);
    this.#framedSize = String(size);
    if (!isNewSize || this.#source === "reader" || this.isAtFault) return;
    const start = this.#isSmooth ? this.camera.pose() : undefined;
    this.#isSmooth = false;
    this.#fitModel(false);
    try {
      if (this.#source === "attribute") applyView(this.camera, this.#attributes.get("camera"));
    } catch {
      // `aim` has reported it already.
    }
    if (start) this.camera.easeFrom(start);
  }

  #invalidate(): void {
    for (const stage of this.#stages) stage.invalidate();
  }
}
