// Turns whatever stands for a model into an .mdl file, and back.
import { codeFromModel, galleryEntries, galleryModel, hasColours, isCode, isShape, modelFromCode } from "#nanobots";
import type { Attached } from "../runtime/attributes";
import { blaming, describe } from "../runtime/errors";
import { asUtf8 } from "../runtime/text";
import { fetchFile, type Bytes, type NamedFile } from "./files";
import { runJob } from "./module";
import type { Progress } from "./progress";

/** Past this, a model's text is better sent as a file, which Share compresses. */
const LONGEST_INLINE_CODE = 1500;
export const UNNAMED_MODEL = "Custom model";

export interface Request {
  signal: AbortSignal;
  resolution?: number;
  onProgress: (progress: Progress) => void;
}

/** `code` is a model as text. */
export function modelOf(name: string, code: string): NamedFile {
  return blaming(name, () => ({ name, bytes: modelFromCode(code) as Bytes, code, hasColours: hasColours(code) }));
}

export function codeOf(model: NamedFile): string {
  return model.code ?? codeFromModel(model.bytes);
}

/** A gallery model by its name, a model as text, or else a file by its URL. */
export async function fetchModel(reference: string, request: Request): Promise<NamedFile> {
  if (isCode(reference)) return modelOf(UNNAMED_MODEL, reference);
  const names = galleryEntries().map((entry) => entry.name);
  const name = reference.toLowerCase();
  if (names.includes(name)) {
    const { signal, resolution } = request;
    const bytes = resolution ? await runJob(signal, "galleryModelAt", name, resolution) : galleryModel(name);
    return { name, bytes: bytes as Bytes, isGenerated: true };
  }
  const file = await fetchFile(reference, request.signal).catch((cause: unknown) => {
    if (/[./:]/.test(reference)) throw cause;
    throw new Error(`"${reference}" is neither a model's URL nor in the gallery: ${names.join(", ")}`, { cause });
  });
  return asModel(file, request);
}

/** Imports another program's model with the usual settings. Any other file stays as it is. */
export async function asModel(file: NamedFile, { signal, resolution, onProgress }: Request): Promise<NamedFile> {
  const text = (length?: number): string => new TextDecoder().decode(asUtf8(file.bytes.subarray(0, length)));
  if (isCode(text(32))) return modelOf(file.name, text());
  if (!isShape(file.bytes)) return file;
  const settings = { resolution, up: undefined, fill: "solid", floating: "tie" } as const;
  const { code } = await runJob(signal, "importModel", file.bytes, undefined, undefined, settings, onProgress).catch(
    (cause: unknown) => {
      throw new Error(`${file.name}: ${describe(cause)}`, { cause });
    },
  );
  return { ...modelOf(file.name, code), original: file.url ? file : undefined };
}

/** What the `model` or `source` attribute would have to say. */
export function referenceTo(model: NamedFile | undefined): string | Attached | undefined {
  if (model?.isGenerated) return model.name;
  if (!model?.code || model.original) return model?.original ?? model;
  if (model.code.length <= LONGEST_INLINE_CODE) return model.code;
  return { name: model.name, bytes: new TextEncoder().encode(model.code) };
}
