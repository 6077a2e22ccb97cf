import type { KeyMap } from "../../ui/keys";
import type { JumpTarget, Viewer } from "./viewer";

export const JUMP_TARGETS: Record<JumpTarget, { title: string; meaning?: string; key: string }> = {
  layer: { title: "finished layer", key: "L" },
  fission: { title: "fission", meaning: "a bot splits", key: "F" },
  fusion: { title: "fusion", meaning: "two bots join", key: "U" },
  flip: { title: "flip", meaning: "the field changes", key: "H" },
  error: { title: "error", key: "E" },
};

export interface Shortcut {
  /** The keys as they are printed. */
  caps: string[];
  title: string;
  /** Absent for the camera, whose controls handle their own keys. */
  keys?: KeyMap;
}

export function shortcuts(viewer: Viewer, typeStep: () => void, togglePanel: () => void): Shortcut[] {
  const [back, forward] = [() => viewer.transport.stepOnce(-1), () => viewer.transport.stepOnce(1)];
  const nextColouring = (): void => {
    const all = viewer.colourings;
    viewer.colourBy(all[(all.indexOf(viewer.colouring) + 1) % all.length]);
  };
  const letter = (cap: string, title: string, act: () => void): Shortcut => ({
    caps: [cap],
    title,
    keys: { [cap.toLowerCase()]: act },
  });
  const jumps = Object.entries(JUMP_TARGETS).map(([target, { title, key }]) => ({
    caps: [key],
    title: `Next ${title}; with Shift, previous`,
    keys: {
      [key.toLowerCase()]: () => viewer.jump(target as JumpTarget, true),
      [`Shift+${key.toLowerCase()}`]: () => viewer.jump(target as JumpTarget, false),
    },
  }));
  const playOrPause = (): void => viewer.transport.toggle(viewer.transport.direction ?? 1);
  return [
    {
      caps: ["Space"],
      title: "Play or pause; with Shift, rewind",
      keys: { Space: playOrPause, "Shift+Space": () => viewer.transport.toggle(-1) },
    },
    { caps: ["←", "→"], title: "Step", keys: { ArrowLeft: back, ArrowRight: forward, Comma: back, Period: forward } },
    {
      caps: ["Home", "End"],
      title: "First and last step",
      keys: { Home: () => viewer.transport.jumpTo(0), End: () => viewer.transport.jumpTo(Infinity) },
    },
    {
      caps: ["[", "]"],
      title: "Slower, faster",
      keys: { BracketLeft: () => viewer.shiftSpeed(-1), BracketRight: () => viewer.shiftSpeed(1) },
    },
    letter("G", "Type a step", typeStep),
    ...jumps,
    letter("M", "Layer by layer", () => viewer.toggleByLayer()),
    {
      caps: ["↑", "↓"],
      title: "Move the layer cut",
      keys: { ArrowUp: () => viewer.cutAt(1, viewer.cut[1] + 1), ArrowDown: () => viewer.cutAt(1, viewer.cut[1] - 1) },
    },
    letter("C", "Change the colours", nextColouring),
    letter("T", "Show or hide the target’s ghost", () => viewer.change({ showsGhost: !viewer.showsGhost })),
    letter("B", "Follow the next bot", () => viewer.followNext()),
    letter("I", "Open or close this panel", togglePanel),
    { caps: ["W", "A", "S", "D"], title: "Orbit; with Shift, pan" },
    { caps: ["+", "−", "0"], title: "Zoom, and reset the view" },
  ];
}
