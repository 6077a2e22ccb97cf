// A state can contain files, but attributes are only text. These functions differ in what they write for a file.
import type { State } from "../attributes/serialise";
import type { AttachedFile } from "../files/attached-file";
import { localUrlOf } from "../files/download";

/** Replaces each file with what `write` returns for it, and drops every `undefined`. */
export function mapFiles(state: State, write: (file: AttachedFile) => string | undefined): Record<string, string> {
  const entries = Object.entries(state).map(([name, value]) => [
    name,
    typeof value === "object" ? write(value) : value,
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Record<string, string>;
}

/** The absolute URL from which anyone can download the file, if it has one. */
export function publicUrlOf({ url }: AttachedFile): string | undefined {
  return url === undefined || /^(blob|data|saved):/.test(url) ? undefined : new URL(url, document.baseURI).href;
}

/** Leaves out any file that has no public URL. */
export function publicAttributes(state: State): Record<string, string> {
  return mapFiles(state, publicUrlOf);
}

/** A URL that outlasts the page if the file has one. Any other works only while something references the file. */
export function pointerTo(file: AttachedFile): string {
  return publicUrlOf(file) ?? (file.url && !file.url.startsWith("blob:") ? file.url : localUrlOf(file));
}
