import { TileScene, type Canvas, type Picture, type Renderer, type TileGame } from "#tiles";
import { prefersMotion } from "../support/motion";

/** The board's picture. It draws the position that it was last given, and never changes the game. */
export class BoardView {
  /** Whether to join the tiles that can merge. */
  showsBridges = true;
  /** The cell that the keyboard is on in the abstract game, numbered row by row. */
  cursor: number | undefined;
  #scene: TileScene;

  constructor(game: TileGame) {
    this.#scene = new TileScene(game, false);
  }

  /** Cuts short any animation under way, so that the picture never lags behind fast play. */
  show(game: TileGame, isMove: boolean): void {
    const previous = this.#scene;
    this.#scene = new TileScene(game, isMove && prefersMotion());
    this.#scene.follow(previous);
    previous.free();
  }

  /** `x` and `y` are CSS pixels from the top left of `canvas`. */
  cellAt(canvas: HTMLCanvasElement, x: number, y: number): number | undefined {
    return this.#scene.cellAt(canvas.clientWidth, canvas.clientHeight, x, y);
  }

  draw(renderer: Renderer, canvas: Canvas, selected: number[]): Picture {
    return this.#scene.draw(renderer, canvas, this.showsBridges, Uint32Array.from(selected), this.cursor);
  }

  free(): void {
    this.#scene.free();
  }
}
