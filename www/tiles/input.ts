import { listenForKeys } from "../ui/keys";
import type { Autoplayer } from "./autoplayer";
import type { BoardView } from "./board-view";
import type { Figure } from "./figure";
import type { Session } from "./session";
import { listenForSwipes, type Direction } from "./swipes";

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

/** The first key press only shows the cursor, on the first cell. */
function moveCursor(cursor: number | undefined, direction: Direction, board: string[][]): number {
  if (cursor === undefined) return 0;
  const [across, down] = STEPS[direction];
  const [rows, columns] = [board.length, board[0]?.length ?? 1];
  const clamp = (index: number, count: number): number => Math.max(0, Math.min(count - 1, index));
  return clamp(Math.floor(cursor / columns) + down, rows) * columns + clamp((cursor % columns) + across, columns);
}

/** Turns keys, swipes and taps into moves. */
export function listenForInput(
  figure: Figure,
  canvas: HTMLCanvasElement,
  session: Session,
  autoplayer: Autoplayer,
  view: BoardView,
): void {
  const go = (direction: Direction): void => {
    if (session.replay) {
      session.replay.stepOnce(direction === "right" || direction === "down" ? 1 : -1);
    } else if (session.status.isAbstract) {
      view.cursor = moveCursor(view.cursor, direction, session.status.board);
      figure.refresh();
    } else {
      autoplayer.interrupt(() => session.slide(direction));
    }
  };
  const tap = (cell: number | undefined): void => {
    if (cell !== undefined && session.status.isAbstract) autoplayer.interrupt(() => session.tap(cell));
  };
  let hasSwiped = false;
  canvas.addEventListener("pointerdown", () => (hasSwiped = false));
  listenForSwipes(canvas, figure.card, (direction) => {
    hasSwiped = true;
    if (!session.status.isAbstract) go(direction);
  });
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    view.cursor = undefined;
    // Without the play controls, this is how a finger plays and pauses.
    if (!hasSwiped && !figure.presentation.shows("timeline")) session.replay?.toggle(1);
    tap(view.cellAt(canvas, offsetX, offsetY));
  });
  const arrows = Object.entries(KEYS).flatMap(([direction, codes]) =>
    codes.map((code) => [code, () => go(direction as Direction)] as const),
  );
  const commands = {
    z: () => autoplayer.interrupt(() => session.undo()),
    y: () => autoplayer.interrupt(() => session.redo()),
    h: () => figure.hint(),
    n: () => autoplayer.interrupt(() => session.add()),
    Enter: () => autoplayer.interrupt(() => session.merge()),
    Space: () => (session.replay ? session.replay.toggle(1) : tap(view.cursor)),
  };
  // Listen on the whole card, so that the keys still work after a click on one of its buttons.
  listenForKeys(
    figure.card,
    { ...Object.fromEntries(arrows), ...commands },
    () => canvas.isConnected || session.replay !== undefined,
  );
}
