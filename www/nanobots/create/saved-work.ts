// The reader's drawings and import previews in the store.
import type { ImportSettings } from "#importer";
import { Collection } from "../../state/collection";
import type { WorkStore } from "../../state/work-store";
import { modelFromText, UNNAMED_MODEL, type NamedModel } from "../files/model";
import { version1Drawings } from "../version-1";

const MAX_DRAWINGS = 30;
const MAX_UNTOUCHED = 10;
const MAX_PREVIEWS = 20;

export interface SavedDrawing {
  name: string;
  /** The model as text. */
  model: string;
  /** The core's undo history. */
  history: string;
  /** The drawing that was open before this one, to which Undo leads at last. */
  previous?: string;
  /** For the menu. */
  voxels?: number;
}

/** What the editor opens. */
export interface DrawingStart extends Pick<SavedDrawing, "history" | "previous"> {
  id: string;
  model: NamedModel;
}

/** Returns `undefined` if there is no such drawing, or its model cannot be read. */
export function savedStart(drawings: SavedDrawings, id: string): DrawingStart | undefined {
  const saved = drawings.get(id);
  try {
    return saved && { ...saved, id, model: { ...modelFromText(saved.model), name: saved.name } };
  } catch {
    return undefined;
  }
}

export interface SavedPreview {
  kind: "word" | "file" | "model";
  name: string;
  /** The word, or the URL of the file or of the model's text. */
  source: string;
  settings: ImportSettings;
}

export function savedPreviews(store: WorkStore): Collection<SavedPreview> {
  return new Collection(
    store,
    "preview",
    { kind: "string", name: "string", source: "string", settings: "object" },
    MAX_PREVIEWS,
  );
}

/** A drawing with no stroke yet is stored apart, so that it never pushes out one that has some. */
export class SavedDrawings {
  readonly #store: WorkStore;
  readonly #edited: Collection<SavedDrawing>;
  readonly #untouched: Collection<SavedDrawing>;

  constructor(store: WorkStore) {
    const fields = { name: "string", model: "string", history: "string" } as const;
    this.#store = store;
    this.#edited = new Collection(store, "drawing", fields, MAX_DRAWINGS);
    this.#untouched = new Collection(store, "blank", fields, MAX_UNTOUCHED);
  }

  get(id: string): SavedDrawing | undefined {
    return this.#edited.get(id) ?? this.#untouched.get(id) ?? new Map(this.#version1()).get(id);
  }

  has(id: string): boolean {
    return ["drawing", "blank"].some((kind) => this.#store.read(`${kind}|${id}`) !== undefined) || id.startsWith("v1-");
  }

  /** Those that have been drawn on, the latest first. */
  list(): [id: string, drawing: SavedDrawing][] {
    return [...this.#edited.list(), ...this.#version1().filter(([id]) => !this.#edited.get(id))];
  }

  /** Returns false if storage refuses it. */
  put(id: string, drawing: SavedDrawing): boolean {
    const isSaved = this.#edited.put(id, drawing);
    if (isSaved) this.#untouched.remove(id);
    return isSaved;
  }

  putUntouched(id: string, drawing: SavedDrawing): void {
    this.#untouched.put(id, drawing);
  }

  #version1(): [string, SavedDrawing][] {
    return version1Drawings(this.#store).map(({ id, model }) => [id, { name: UNNAMED_MODEL, model, history: "" }]);
  }
}
