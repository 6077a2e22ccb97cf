// The keys that the editor and Try it share.
import type { KeyMap } from "../../ui/keys";

/** The directions are as the camera sees them. */
export function cursorKeys(move: (right: number, up: number, away: number) => void): KeyMap {
  const [lift, lower] = [(): void => move(0, 1, 0), (): void => move(0, -1, 0)];
  return {
    ArrowLeft: () => move(-1, 0, 0),
    ArrowRight: () => move(1, 0, 0),
    ArrowUp: () => move(0, 0, 1),
    ArrowDown: () => move(0, 0, -1),
    PageUp: lift,
    PageDown: lower,
    "Shift+ArrowUp": lift,
    "Shift+ArrowDown": lower,
  };
}

export function undoKeys(undo: () => void, redo: () => void): KeyMap {
  return { z: undo, "Shift+z": redo, "Mod+z": undo, "Mod+Shift+z": redo, "Mod+y": redo };
}
