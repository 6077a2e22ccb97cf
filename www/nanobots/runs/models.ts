// Turns whatever stands for a model into an .mdl file, and back.
import {
  textFromModel,
  galleryEntries,
  galleryModel,
  hasColours,
  isModelText,
  isShape,
  modelFromText,
} from "#nanobots";
import type { AttachedFile } from "../../files/attached-file";
import { asUtf8 } from "../../files/text";
import { withContext, messageOf } from "../../support/errors";
import type { Progress } from "../../ui/progress";
import { runJob } from "../module";
import { fetchFile, type Bytes, type NamedFile } from "./files";

/** Past this, a model's text is better sent as a file, which Share compresses. */
const LONGEST_INLINE_TEXT = 1500;
export const UNNAMED_MODEL = "Custom model";

export interface Request {
  signal: AbortSignal;
  resolution?: number;
  onProgress: (progress: Progress) => void;
}

export function modelOf(name: string, text: string): NamedFile {
  return withContext(name, () => ({ name, bytes: modelFromText(text) as Bytes, text, hasColours: hasColours(text) }));
}

export function textOf(model: NamedFile): string {
  return model.text ?? textFromModel(model.bytes);
}

/** A gallery model by its name, a model as text, or else a file by its URL. */
export async function fetchModel(reference: string, request: Request): Promise<NamedFile> {
  if (isModelText(reference)) return modelOf(UNNAMED_MODEL, reference);
  const names = galleryEntries().map((entry) => entry.name);
  const name = reference.toLowerCase();
  if (names.includes(name)) {
    const { signal, resolution } = request;
    const bytes = resolution ? await runJob(signal, "galleryModelAt", name, resolution) : galleryModel(name);
    return { name, bytes: bytes as Bytes, isGenerated: true };
  }
  const file = await fetchFile(reference, request.signal).catch((cause: unknown) => {
    if (/[./:]/.test(reference)) throw cause;
    throw new Error(`"${reference}" is neither a model's URL nor in the gallery: ${names.join(", ")}`);
  });
  return asModel(file, request);
}

/** Imports another program's model with the usual settings. Any other file stays as it is. */
export async function asModel(file: NamedFile, { signal, resolution, onProgress }: Request): Promise<NamedFile> {
  const read = (length?: number): string => new TextDecoder().decode(asUtf8(file.bytes.subarray(0, length)));
  if (isModelText(read(32))) return modelOf(file.name, read());
  if (!isShape(file.bytes)) return file;
  const settings = { resolution, up: undefined, fill: "solid", floating: "tie" } as const;
  const { text } = await runJob(signal, "importModel", file.bytes, undefined, undefined, settings, onProgress).catch(
    (cause: unknown) => {
      throw new Error(`${file.name}: ${messageOf(cause)}`, { cause });
    },
  );
  return { ...modelOf(file.name, text), original: file.url ? file : undefined };
}

/** What the `model` or `source` attribute would have to say. */
export function referenceTo(model: NamedFile | undefined): string | AttachedFile | undefined {
  if (model?.isGenerated) return model.name;
  if (!model?.text || model.original) return model?.original ?? model;
  if (model.text.length <= LONGEST_INLINE_TEXT) return model.text;
  return { name: model.name, bytes: new TextEncoder().encode(model.text) };
}
