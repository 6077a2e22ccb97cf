import { listenForKeys, type KeyMap } from "../../ui/keys";
import { MIRRORS, type Editor, type Tools } from "./editor";

export function listenForEditorKeys(card: HTMLElement, editor: Editor, isActive: () => boolean): void {
  listenForKeys(card, keysOf(editor), isActive);
}

function keysOf(editor: Editor): KeyMap {
  const move = (right: number, up: number, away: number) => (): void => editor.moveCursor(right, up, away);
  const { tools } = editor;
  const mirrors = Object.keys(MIRRORS) as Tools["mirror"][];
  return {
    ArrowLeft: move(-1, 0, 0),
    ArrowRight: move(1, 0, 0),
    ArrowUp: move(0, 0, 1),
    ArrowDown: move(0, 0, -1),
    PageUp: move(0, 1, 0),
    PageDown: move(0, -1, 0),
    "Shift+ArrowUp": move(0, 1, 0),
    "Shift+ArrowDown": move(0, -1, 0),
    Space: () => editor.applyAtCursor(),
    Enter: () => editor.applyAtCursor(),
    Escape: () => editor.use({ isBox: tools.isBox }),
    e: () => editor.use({ erases: !tools.erases }),
    b: () => editor.use({ isBox: !tools.isBox }),
    m: () => editor.use({ mirror: mirrors[(mirrors.indexOf(tools.mirror) + 1) % mirrors.length] }),
    z: () => editor.undo(),
    "Shift+z": () => editor.redo(),
    "Mod+z": () => editor.undo(),
    "Mod+Shift+z": () => editor.redo(),
    "Mod+y": () => editor.redo(),
  };
}
