import { unzipSync } from "fflate";

/** The entry with this index, or nothing if there is none. */
export function inflateEntry(zip: Uint8Array, index: number): Uint8Array<ArrayBuffer> {
  let count = 0;
  return Object.values(unzipSync(zip, { filter: () => count++ === index }))[0] ?? new Uint8Array();
}
