// The reader's drawing, in the browser's storage, which may be blocked, full or damaged.
import { figureName } from "../../state/fragment";
import { StorageEntry } from "../../state/storage-entry";
import { attributesOf } from "../attributes";

export interface SavedDrawing {
  version: 1;
  /** The model as text. */
  model: string;
  /** While the editor is open, the figure's `model` attribute: a link to another model must show that instead. */
  openOver: string | null;
}

function entryOf(host: HTMLElement): StorageEntry {
  return new StorageEntry("nanobots", figureName(host), "drawing");
}

export function readDrawing(host: HTMLElement): SavedDrawing | undefined {
  try {
    const saved = JSON.parse(entryOf(host).read() ?? "null") as Partial<SavedDrawing> | null;
    return saved?.version === 1 && typeof saved.model === "string" ? (saved as SavedDrawing) : undefined;
  } catch {
    return undefined;
  }
}

/** The drawing, if the editor was open on it when the page was last left. */
export function unfinishedDrawing(host: HTMLElement): string | undefined {
  const saved = readDrawing(host);
  return saved?.openOver === (attributesOf(host).given("model") ?? "") ? saved.model : undefined;
}

/** Returns false if storage refuses it. An entry that this release cannot read is backed up first. */
export function saveDrawing(host: HTMLElement, model: string, isOpen: boolean): boolean {
  const saved: SavedDrawing = {
    version: 1,
    model,
    openOver: isOpen ? (attributesOf(host).given("model") ?? "") : null,
  };
  const entry = entryOf(host);
  const before = entry.read();
  if (before && !readDrawing(host) && !entry.backUp(before)) return false;
  return entry.write(JSON.stringify(saved));
}
