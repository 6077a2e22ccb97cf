// Gets models and traces from the network or the reader, and tells them apart.
import { isTrace, isTraceText } from "#nanobots";
import type { Plan } from "#workshop";
import { readBytes } from "../runtime/bytes";
import { download, fileNameOf } from "../runtime/download";
import { asUtf8 } from "../runtime/text";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedFile {
  name: string;
  bytes: Bytes;
  url?: string;
  /** Set for a model that the gallery made. */
  isGenerated?: boolean;
  /** A model that was drawn or imported, as text. Unlike `bytes`, this has its colours. */
  code?: string;
  hasColours?: boolean;
  /** The download that it was imported from. */
  original?: NamedFile;
  /** For a trace that a search found. */
  plan?: Plan;
}

export type Role = "source" | "target" | "trace";

export async function readFile(name: string, blob: Blob): Promise<NamedFile> {
  return { name, bytes: await readBytes(name, blob) };
}

export async function fetchFile(url: string, signal: AbortSignal): Promise<NamedFile> {
  const name = fileNameOf(url);
  return { name, url, bytes: await readBytes(name, await download(url, signal)) };
}

/** `FR001` for `FR001_src.mdl`, `FR001_tgt.mdl` and `FR001.nbt.gz`. */
export function problemName(fileName: string): string {
  return fileName.replace(/(_src|_tgt)?(\.x?mdl|\.nbt|\.vox|\.stl|\.obj)?(\.txt)?(\.gz)?$/i, "");
}

export function roleByName(name: string): Role | undefined {
  if (/\.nbt(\.txt)?(\.gz)?$/i.test(name)) return "trace";
  if (/\.(x?mdl|vox|stl|obj)(\.gz)?$/i.test(name)) return /_src\b/i.test(name) ? "source" : "target";
  return undefined;
}

export function holdsTraceText({ bytes }: NamedFile): boolean {
  return isTraceText(asUtf8(bytes.subarray(0, 2 ** 16)));
}

/** By its name, or else by its content. Anything unknown is tried as a target, which says what it really is. */
export function roleOf(file: NamedFile): Role {
  return roleByName(file.name) ?? (isTrace(file.bytes) || holdsTraceText(file) ? "trace" : "target");
}
