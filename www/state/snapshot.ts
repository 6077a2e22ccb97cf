// An exhibit's state as attributes, which are only text. The ways differ in what becomes of a file.
import type { Attached } from "../files/attached";
import { hold } from "../files/download";
import type { State } from "./attributes";

export function withFiles(state: State, write: (file: Attached) => string | undefined): Record<string, string> {
  const entries = Object.entries(state).map(([name, value]) => [
    name,
    typeof value === "object" ? write(value) : value,
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Record<string, string>;
}

/** Where anyone can get the file, if anywhere. */
export function addressOf({ url }: Attached): string | undefined {
  return url === undefined || /^(blob|data):/.test(url) ? undefined : new URL(url, document.baseURI).href;
}

/** Leaves out a file that has no address. */
export function plainAttributes(state: State): Record<string, string> {
  return withFiles(state, addressOf);
}

/** Good in this page only, and for as long as `state` is kept. */
export function heldAttributes(state: State): Record<string, string> {
  return withFiles(state, (file) => addressOf(file) ?? hold(file));
}
