import { listenForKeys, type KeyMap } from "../../ui/keys";
import { cursorKeys, undoKeys } from "../controls/cursor-keys";
import { MIRRORS, type Editor, type Tools } from "./editor";

export function listenForEditorKeys(card: HTMLElement, editor: Editor, isActive: () => boolean): void {
  listenForKeys(card, keysOf(editor), isActive);
}

function keysOf(editor: Editor): KeyMap {
  const { tools } = editor;
  const mirrors = Object.keys(MIRRORS) as Tools["mirror"][];
  return {
    ...cursorKeys((...way) => editor.moveCursor(...way)),
    Space: () => editor.applyAtCursor(),
    Enter: () => editor.applyAtCursor(),
    Escape: () => editor.use({ isBox: tools.isBox }),
    e: () => editor.use({ erases: !tools.erases }),
    b: () => editor.use({ isBox: !tools.isBox }),
    m: () => editor.use({ mirror: mirrors[(mirrors.indexOf(tools.mirror) + 1) % mirrors.length] }),
    ...undoKeys(
      () => editor.undo(),
      () => editor.redo(),
    ),
  };
}
