import { TileScene, type Canvas, type GameStatus, type Picture, type Renderer, type TileGame } from "#tiles";
import type { Highlights } from "../exhibit/highlights";
import { prefersMotion } from "../support/motion";

/** The board's picture. It draws the position that it was last given, and never changes the game. */
export class BoardView {
  /** Whether to join the tiles that can merge. */
  showsBridges = true;
  /** The cell that the keyboard is on in the abstract game, numbered row by row. */
  cursor: number | undefined;
  #scene: TileScene;
  /** The scene has a clock of its own, which read `time` when the page's read `since`. */
  #clock = { time: 0, since: 0, pace: 1 };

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

  draw(
    renderer: Renderer,
    canvas: Canvas,
    { board, selected }: GameStatus,
    highlights: Highlights,
    pace: number,
  ): Picture {
    const now = this.#clock.time + (canvas.now - this.#clock.since) * this.#clock.pace;
    this.#clock = { time: now, since: canvas.now, pace };
    const isHighlighted = board.flatMap((cells, y) =>
      cells.map((tile, x) => highlights.has(`${y + 1},${x + 1}`, `row ${y + 1}`, `column ${x + 1}`, `tile ${tile}`)),
    );
    const highlighted = Uint32Array.from(isHighlighted.flatMap((isOn, cell) => (isOn ? cell : [])));
    const chosen = Uint32Array.from(selected);
    return this.#scene.draw(renderer, { ...canvas, now }, this.showsBridges, chosen, highlighted, this.cursor);
  }

  free(): void {
    this.#scene.free();
  }
}
