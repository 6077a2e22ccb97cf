import { listenForKeys } from "../ui/keys";
import type { Autoplayer } from "./autoplayer";
import type { BoardView } from "./board-view";
import type { Figure } from "./figure";
import type { Session } from "./session";
import type { SidePanel } from "./side-panel";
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
  panel: SidePanel,
): void {
  const choosesCells = (): boolean => panel.sheet?.tap !== undefined || (session.status.isAbstract && !session.replay);
  const go = (direction: Direction): void => {
    if (choosesCells()) {
      view.cursor = moveCursor(view.cursor, direction, session.status.board);
      figure.refresh();
    } else if (session.replay) {
      session.replay.stepOnce(direction === "right" || direction === "down" ? 1 : -1);
    } else {
      autoplayer.interrupt(() => session.slide(direction));
    }
  };
  const tap = (cell: number | undefined): void => {
    if (cell === undefined || !choosesCells()) return;
    if (panel.sheet?.tap) panel.sheet.tap(cell);
    else autoplayer.interrupt(() => session.tap(cell));
  };
  let hasSwiped = false;
  canvas.addEventListener("pointerdown", () => (hasSwiped = false));
  listenForSwipes(canvas, figure.card, (direction) => {
    hasSwiped = true;
    if (!session.status.isAbstract && !choosesCells()) go(direction);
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
  const undo = (): void => autoplayer.interrupt(() => session.undo());
  const redo = (): void => autoplayer.interrupt(() => session.redo());
  const commands = {
    z: undo,
    y: redo,
    // On AZERTY the key marked Z slides.
    "Mod+z": undo,
    "Mod+y": redo,
    "Mod+Shift+z": redo,
    h: () => figure.hint(),
    n: () => autoplayer.interrupt(() => session.add()),
    Enter: () => autoplayer.interrupt(() => session.merge()),
    Space: () => (choosesCells() ? tap(view.cursor) : session.replay?.toggle(1)),
  };
  // Listen on the whole card, so that the keys still work after a click on one of its buttons.
  listenForKeys(
    figure.card,
    { ...Object.fromEntries(arrows), ...commands },
    () => canvas.isConnected || session.replay !== undefined,
  );
}
