import { readModelText, writeModelText, type PackedModel } from "#nanobots";
import type { AttachedFile } from "../../files/attached-file";
import { withContext } from "../../support/errors";

/** A longer text is shared as a file, which Share compresses. */
const MAX_INLINE_TEXT = 1500;
export const UNNAMED_MODEL = "Custom model";

/** Where a model came from, which decides how a link names it and whether it can have another resolution. */
export type ModelOrigin =
  | { kind: "gallery" }
  /** An .mdl or .xmdl file. */
  | { kind: "mdl"; file: AttachedFile }
  /** A downloaded .vox, STL or OBJ file. */
  | { kind: "import"; file: AttachedFile }
  /** Drawn, given as text, or imported from the reader's own file. */
  | { kind: "custom" };

/** It never changes. `bytes` is the packed form that every WebAssembly module takes. */
export interface NamedModel extends PackedModel {
  name: string;
  origin: ModelOrigin;
}

const texts = new WeakMap<NamedModel, string>();

export function customModel(name: string, packed: PackedModel): NamedModel {
  return { ...packed, name, origin: { kind: "custom" } };
}

/** For a model from a link, an attribute or storage. `textOf` gives the same text back. */
export function modelFromText(text: string): NamedModel {
  const packed = withContext(UNNAMED_MODEL, () => readModelText(text));
  const model = customModel(UNNAMED_MODEL, packed);
  texts.set(model, text);
  return model;
}

/** For links and storage. It is written once, since the figure's state is read after every change. */
export function textOf(model: NamedModel): string {
  const text = texts.get(model) ?? writeModelText(model.bytes);
  texts.set(model, text);
  return text;
}

/** Whether it can be generated or imported again at another resolution. */
export function isScalable({ origin }: NamedModel): boolean {
  return origin.kind === "gallery" || origin.kind === "import";
}

/** The value of a `model` or `source` attribute that shows this model. */
export function referenceTo(model: NamedModel): string | AttachedFile {
  const { name, origin } = model;
  if (origin.kind === "gallery") return name;
  if (origin.kind !== "custom") return origin.file;
  const text = textOf(model);
  return text.length <= MAX_INLINE_TEXT ? text : { name, bytes: new TextEncoder().encode(text) };
}
