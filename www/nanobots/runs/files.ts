// Gets models and traces from the network or the reader, and tells them apart.
import { isTrace, isTraceText, roleByName } from "#nanobots";
import type { Plan } from "#solver";
import { readBytes } from "../../files/bytes";
import { download, fileNameOf } from "../../files/download";
import { asUtf8 } from "../../files/text";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedFile {
  name: string;
  bytes: Bytes;
  url?: string;
  /** Set for a model that the gallery made. */
  isGenerated?: boolean;
  /** A model that was drawn or imported, as text. Unlike `bytes`, this has its colours. */
  text?: string;
  hasColours?: boolean;
  /** The download that a model was imported from, or the text that a trace was read from. */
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

export function holdsTraceText({ bytes }: NamedFile): boolean {
  return isTraceText(asUtf8(bytes.subarray(0, 2 ** 16)));
}

/** By its name, or else by its content. Anything unknown is tried as a target, which says what it really is. */
export function roleOf(file: NamedFile): Role {
  return roleByName(file.name) ?? (isTrace(file.bytes) || holdsTraceText(file) ? "trace" : "target");
}
