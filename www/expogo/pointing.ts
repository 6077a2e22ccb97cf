import { ExpogoScene, solve, type Solution } from "#expogo";
import { prefersMotion } from "../support/motion";
import { listenForKeys } from "../ui/keys";
import { OrbitControls, type ScreenPoint } from "../ui/orbit";
import type { Explorer } from "./explorer";

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

/** The cursor on the plane, and every way of choosing a cell with it. */
export class Pointing {
  readonly orbit: OrbitControls;
  /** The cell under the mouse, or where the arrow keys have led. */
  cursor: Solution | undefined;
  readonly #explorer: Explorer;
  readonly #pick: (cell: string) => void;
  readonly #refresh: () => void;

  constructor(canvas: HTMLCanvasElement, explorer: Explorer, pick: (cell: string) => void, refresh: () => void) {
    this.#explorer = explorer;
    this.#pick = pick;
    this.#refresh = refresh;
    this.orbit = new OrbitControls(canvas, explorer.camera, {
      onMove: () => {
        explorer.steer();
        refresh();
      },
      onFit: () => {
        explorer.fit(prefersMotion());
        refresh();
      },
      onHover: (point) => {
        canvas.classList.toggle("over-target", point !== undefined && this.#isOnTarget(point));
        // While the reader jumps, the ghost of the shortest path would give the answer away.
        this.pointAt(point && !explorer.progress ? this.#cellAt(point) : undefined);
      },
      onClick: (point, event) => this.#click(point, event),
      grab: (point) => (this.#isOnTarget(point) ? (to) => this.#dragTo(to) : undefined),
    });
    canvas.addEventListener("blur", () => this.pointAt(undefined));
    listenForKeys(canvas, {
      ...Object.fromEntries(ARROWS.map((code, arrow) => [code, () => this.#press(arrow)])),
      Enter: () => this.#enter(),
      NumpadEnter: () => this.#enter(),
      Backspace: () => explorer.undo(),
    });
  }

  pointAt(cell: string | undefined): void {
    if (cell === this.cursor?.target) return;
    this.cursor = cell === undefined ? undefined : solve(cell);
    this.#explorer.scene.hover(cell);
    this.#refresh();
  }

  #cellAt({ x, y }: ScreenPoint): string | undefined {
    return this.#explorer.isPlain ? ExpogoScene.cellAt(this.#explorer.camera, x, y) : undefined;
  }

  #isOnTarget({ x, y }: ScreenPoint): boolean {
    const { scene, camera, solution, isPlain } = this.#explorer;
    return solution !== undefined && isPlain && scene.isOnTarget(camera, x, y);
  }

  #click(point: ScreenPoint, event: PointerEvent): void {
    const { scene, camera, progress } = this.#explorer;
    const [offer, cell] = [scene.offerAt(camera, point.x, point.y), this.#cellAt(point)];
    // In mid-attempt, a tap that just misses a landing must not throw the attempt away.
    const isTap = event.pointerType !== "mouse" && !(progress?.isOpen && progress.letters);
    if (offer !== undefined && !event.shiftKey) this.#explorer.jump(offer);
    else if (cell && (event.shiftKey || isTap)) this.#pick(cell);
  }

  #dragTo(point: ScreenPoint): void {
    const cell = this.#cellAt(point);
    if (cell && cell !== this.#explorer.solution?.target) this.#explorer.aimAt(cell, "dragged");
  }

  #press(arrow: number): void {
    const { camera, progress, solution, isPlain } = this.#explorer;
    const direction = ExpogoScene.arrowDirection(camera, arrow);
    const start = this.#explorer.isDrawn ? solution?.target : undefined;
    if (progress) this.#explorer.jump(direction);
    else if (isPlain) this.pointAt(ExpogoScene.neighbour(camera, this.cursor?.target ?? start ?? "0, 0", direction));
  }

  #enter(): void {
    if (this.cursor) this.#pick(this.cursor.target);
  }
}
