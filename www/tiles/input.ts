import { listenForKeys } from "../ui/keys";
import type { Helper } from "./helper";
import { listenForSwipes, type Direction } from "./swipes";
import type { Table } from "./table";

const KEYS: Record<Direction, string[]> = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
};
const STEPS: Record<Direction, [across: number, down: number]> = {
  left: [-1, 0],
  right: [1, 0],
  up: [0, -1],
  down: [0, 1],
};

/** Turns keys, swipes and taps into moves. */
export class Input {
  /** The cell that the keys are on, in the abstract game. */
  cursor: number | undefined;
  readonly #table: Table;
  readonly #helper: Helper;
  readonly #refresh: () => void;

  /** Keys are heard on all of `area`, so that they go on working after a click on one of its buttons. */
  constructor(area: HTMLElement, canvas: HTMLCanvasElement, table: Table, helper: Helper, refresh: () => void) {
    this.#table = table;
    this.#helper = helper;
    this.#refresh = refresh;
    listenForSwipes(canvas, area, (direction) => {
      if (!this.#isAbstract) this.#go(direction);
    });
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      this.cursor = undefined;
      this.#touch(table.scene.cellAt(canvas.clientWidth, canvas.clientHeight, offsetX, offsetY));
    });
    const keys = Object.entries(KEYS).flatMap(([direction, codes]) =>
      codes.map((code) => [code, () => this.#go(direction as Direction)] as const),
    );
    const commands = {
      z: () => this.#helper.takeOver(() => table.undo()),
      y: () => this.#helper.takeOver(() => table.redo()),
      h: () => helper.hint(),
      n: () => this.#helper.takeOver(() => table.act((game) => game.add())),
      Enter: () => this.#helper.takeOver(() => table.act((game) => game.merge())),
      Space: () => (table.replay ? table.replay.toggle(1) : this.#touch(this.cursor)),
    };
    listenForKeys(area, { ...Object.fromEntries(keys), ...commands }, () => canvas.isConnected);
  }

  get #isAbstract(): boolean {
    return this.#table.status.merge === "any";
  }

  #go(direction: Direction): void {
    const { replay, status } = this.#table;
    const [across, down] = STEPS[direction];
    if (replay) {
      replay.stepOnce(across + down > 0 ? 1 : -1);
    } else if (this.#isAbstract) {
      const [rows, columns] = [status.board.length, status.board[0]?.length ?? 1];
      const at = this.cursor ?? 0;
      const within = (place: number, count: number): number => Math.max(0, Math.min(count - 1, place));
      this.cursor =
        this.cursor === undefined
          ? 0
          : within(Math.floor(at / columns) + down, rows) * columns + within((at % columns) + across, columns);
      this.#refresh();
    } else {
      this.#helper.takeOver(() => this.#table.slide(direction));
    }
  }

  #touch(cell: number | undefined): void {
    if (cell !== undefined && this.#isAbstract)
      this.#helper.takeOver(() => this.#table.act((game) => game.touch(cell)));
  }
}
