import { ExpogoScene, type Canvas, type Picture, type Renderer, type Solution } from "#core";
import { html, type TemplateResult } from "lit-html";
import styles from "../../assets/styles/expogo.css";
import { loadCore } from "../runtime/core";
import { blaming } from "../runtime/errors";
import { prefersMotion } from "../runtime/stage";
import { counted } from "../ui/controls";
import { Exhibit } from "../ui/exhibit";
import { Orbit, type Spot } from "../ui/orbit";

export async function create(host: HTMLElement, card: HTMLElement): Promise<ExpogoExhibit> {
  await loadCore();
  return new ExpogoExhibit(host, card);
}

export class ExpogoExhibit extends Exhibit {
  readonly #scene = new ExpogoScene();
  readonly #camera = ExpogoScene.camera();
  readonly #orbit: Orbit;
  #solution: Solution | undefined;

  constructor(host: HTMLElement, card: HTMLElement) {
    super(host, card, [styles], "Expogo plane. Shift-click a point to jump to it.");
    this.#orbit = new Orbit(this.stage.canvas, this.#camera, {
      onMove: () => this.stage.invalidate(),
      onFit: () => {
        this.#scene.fit(this.#camera, true, prefersMotion());
        this.stage.invalidate();
      },
      onHover: (spot) => {
        this.#scene.hover(spot && this.#cellAt(spot));
        this.stage.invalidate();
      },
      onClick: (spot, event) => {
        const cell = this.#cellAt(spot);
        if (cell && (event.shiftKey || event.pointerType !== "mouse")) this.#aimAt(cell, prefersMotion());
      },
    });
  }

  get path(): string {
    return this.#solution?.path ?? "";
  }

  project(x: number, y: number): Spot {
    const { left, top, width, height } = this.stage.canvas.getBoundingClientRect();
    this.#camera.resize(width, height);
    const [across = NaN, down = NaN] = ExpogoScene.project(this.#camera, x, y) ?? [];
    return { x: left + across, y: top + down };
  }

  applyAttributes(): void {
    const target = this.host.getAttribute("target");
    if (target === null) {
      this.#scene.clear();
      this.#solution = undefined;
      this.changed();
    } else {
      blaming(`target="${target}"`, () => this.#aimAt(target, false));
    }
  }

  protected paint(renderer: Renderer, canvas: Canvas): Picture {
    this.#camera.resize(...canvas.size);
    return this.#scene.draw(renderer, canvas, this.#camera);
  }

  protected template(): TemplateResult {
    return html`
      <div class="scene">${this.stage.canvas} ${this.#orbit.buttons()} ${this.messages()}</div>
      <div class="bar bottom">
        <p class="answer" role="status">${this.#answer()}</p>
        <p class="hint">
          <span class="for-mouse">Shift-click a point to jump there</span>
          <span class="for-touch">Tap a point to jump there</span>
        </p>
      </div>
    `;
  }

  #answer(): TemplateResult {
    if (!this.#solution) return html`No target yet`;
    const { x, y, path, isDrawn } = this.#solution;
    const isPossible = path !== "IMPOSSIBLE";
    return html`(${x}, ${y}) <strong class="letters ${isPossible ? "" : "impossible"}">${path}</strong>
      <span class="aside"
        >${isPossible ? counted(path.length, "jump") : "x + y is even"}${isDrawn ? "" : ", too far to draw"}</span
      >`;
  }

  #cellAt({ x, y }: Spot): string | undefined {
    return ExpogoScene.cellAt(this.#camera, x, y);
  }

  #aimAt(target: string, isAnimated: boolean): void {
    this.#solution = this.#scene.setTarget(target, isAnimated);
    this.clearProblem();
    this.renderControls();
    this.#camera.resize(...this.stage.size);
    if (!this.#scene.isInView(this.#camera)) this.#scene.fit(this.#camera, false, isAnimated);
    this.changed();
  }
}
