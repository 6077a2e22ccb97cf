// The reader's drawing, in the browser's storage, which may be blocked, full or damaged.
import { attributeOf } from "../../state/attributes";
import { figureName } from "../../state/fragment";

export interface SavedDrawing {
  version: 1;
  /** The model as text. */
  model: string;
  /** While the editor is open, the figure's `model` attribute: a link to another model must show that instead. */
  openOver: string | null;
}

function key(host: HTMLElement): string {
  return ["cubelab-nanobots", location.pathname, figureName(host), "drawing"].join("|");
}

export function readDrawing(host: HTMLElement): SavedDrawing | undefined {
  try {
    const saved = JSON.parse(localStorage.getItem(key(host)) ?? "null") as Partial<SavedDrawing> | null;
    return saved?.version === 1 && typeof saved.model === "string" ? (saved as SavedDrawing) : undefined;
  } catch {
    return undefined;
  }
}

/** The drawing, if the reader was at work on it when the page was last left. */
export function unfinishedDrawing(host: HTMLElement): string | undefined {
  const saved = readDrawing(host);
  return saved?.openOver === (attributeOf(host, "model") ?? "") ? saved.model : undefined;
}

/** Tells whether it could. An entry that this release cannot read is set aside first. */
export function saveDrawing(host: HTMLElement, model: string, isOpen: boolean): boolean {
  const saved: SavedDrawing = { version: 1, model, openOver: isOpen ? (attributeOf(host, "model") ?? "") : null };
  try {
    const before = localStorage.getItem(key(host));
    if (before && !readDrawing(host)) localStorage.setItem(`${key(host)}|unreadable`, before);
    localStorage.setItem(key(host), JSON.stringify(saved));
    return true;
  } catch {
    return false;
  }
}
