// Gets models and traces from the network or the reader, and tells them apart.
import { galleryEntries, galleryModel, isTrace, isTraceText } from "#core";
import { readBytes } from "../runtime/bytes";
import { download } from "../runtime/download";
import { asUtf8 } from "../runtime/text";

export interface NamedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** Set for a model that the gallery made. */
  isGenerated?: boolean;
}

export type Role = "source" | "target" | "trace";

export async function readFile(name: string, blob: Blob): Promise<NamedFile> {
  return { name, bytes: await readBytes(name, blob) };
}

export async function fetchFile(url: string, signal: AbortSignal): Promise<NamedFile> {
  const response = await download(url, signal);
  const name = /^(data|blob):/.test(url)
    ? "Untitled"
    : (url
        .replace(/[?#].*/, "")
        .split("/")
        .at(-1) ?? url);
  return { name, bytes: await readBytes(name, response) };
}

/** A gallery model by its name, or else a file by its URL. */
export async function fetchModel(reference: string, signal: AbortSignal): Promise<NamedFile> {
  const bytes = galleryModel(reference) as Uint8Array<ArrayBuffer> | undefined;
  if (bytes) return { name: reference.trim().toLowerCase(), bytes, isGenerated: true };
  try {
    return await fetchFile(reference, signal);
  } catch (cause) {
    if (/[./:]/.test(reference)) throw cause;
    const names = galleryEntries().map((entry) => entry.name);
    throw new Error(`"${reference}" is neither a model's URL nor in the gallery: ${names.join(", ")}`, { cause });
  }
}

/** `FR001` for `FR001_src.mdl`, `FR001_tgt.mdl` and `FR001.nbt.gz`. */
export function problemName(fileName: string): string {
  return fileName.replace(/(_src|_tgt)?(\.x?mdl|\.nbt)?(\.txt)?(\.gz)?$/i, "");
}

export function roleByName(name: string): Role | undefined {
  if (/\.nbt(\.txt)?(\.gz)?$/i.test(name)) return "trace";
  if (/\.x?mdl(\.gz)?$/i.test(name)) return /_src\b/i.test(name) ? "source" : "target";
  return undefined;
}

export function holdsTraceText({ bytes }: NamedFile): boolean {
  return isTraceText(asUtf8(bytes.subarray(0, 2 ** 16)));
}

/** By its name, or else by its content. Anything unknown is tried as a target, which says what it really is. */
export function roleOf(file: NamedFile): Role {
  return roleByName(file.name) ?? (isTrace(file.bytes) || holdsTraceText(file) ? "trace" : "target");
}
