import type { Tool } from "#pilot";
import type { KeyMap } from "../../ui/keys";
import { cursorKeys, undoKeys } from "../controls/cursor-keys";
import type { Pilot } from "./pilot";

export const TOOLS: Record<Tool, { title: string; key: string }> = {
  move: { title: "Move", key: "M" },
  fill: { title: "Fill", key: "F" },
  void: { title: "Void", key: "V" },
  fission: { title: "Fission", key: "N" },
  fusion: { title: "Fusion", key: "U" },
  groupFill: { title: "Group fill", key: "G" },
  groupVoid: { title: "Group void", key: "Shift+G" },
};

/** The keys as they are printed, and what they do. */
export const KEY_LIST: [caps: string[], title: string][] = [
  [["←", "→", "↑", "↓"], "Move the cursor; with Shift, ↑ and ↓ lift it"],
  [["Enter"], "Use the tool there, or follow the hint"],
  [["M", "F", "V"], "Move, Fill, Void"],
  [["N", "U"], "Fission, Fusion"],
  [["G"], "Group fill; with Shift, Group void"],
  [["B"], "Command the next bot"],
  [["X", "End", "Home"], "Flip, Halt, Go home"],
  [["H"], "Hint"],
  [["Z"], "Undo; with Shift, redo"],
  [["W", "A", "S", "D"], "Turn the picture"],
];

/** `pilot` gives the one that is on show. */
export function tryKeys(pilot: () => Pilot | undefined): KeyMap {
  const [confirm, undo, redo] = [() => pilot()?.confirm(), () => pilot()?.undo(1), () => pilot()?.undo(-1)];
  const tools = Object.entries(TOOLS).map(([tool, { key }]) => [
    key.replace(/.$/, (letter) => letter.toLowerCase()),
    () => pilot()?.use(tool as Tool),
  ]);
  return {
    ...(Object.fromEntries(tools) as KeyMap),
    ...cursorKeys((...way) => pilot()?.moveCursor(...way)),
    Space: confirm,
    Enter: confirm,
    Escape: () => pilot()?.cancel(),
    b: () => pilot()?.selectNext(),
    x: () => pilot()?.press("flip"),
    End: () => pilot()?.press("halt"),
    Home: () => pilot()?.press("goHome"),
    h: () => pilot()?.hint(),
    ...undoKeys(undo, redo),
  };
}
