// Reads zips. It is imported on demand.
import { unzipSync, type UnzipFileInfo } from "fflate";
import { messageOf } from "../support/errors";
import { jobRunner } from "../wasm/workers";
import { checkFileSize } from "./bytes";
import { inflateEntry } from "./zip-jobs";

const MAX_ENTRIES = 20_000;
/** A larger entry is unpacked in a worker. The library's own worker would not have Cubelab's Trusted Types policy. */
const MAX_BYTES_IN_PAGE = 2 ** 19;

const runJob = jobRunner<typeof import("./zip-jobs")>(() => import("./zip-jobs?worker"));

function entriesOf(zip: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  try {
    unzipSync(zip, {
      filter: (entry) => {
        if (entries.push(entry) > MAX_ENTRIES) throw new RangeError();
        return false;
      },
    });
  } catch (cause) {
    const reason =
      entries.length > MAX_ENTRIES ? `holds over ${MAX_ENTRIES} files, the limit` : "is truncated or damaged";
    throw new Error(`the zip ${reason}`, { cause });
  }
  return entries;
}

/** The path of each entry. Two entries can have the same path, so they are told apart by their index. */
export function listZip(zip: Uint8Array): string[] {
  return entriesOf(zip).map(({ name }) => name);
}

export async function unzipEntry(zip: Uint8Array, index: number): Promise<Uint8Array<ArrayBuffer>> {
  const { size = 0, originalSize = 0 } = entriesOf(zip)[index] ?? {};
  checkFileSize(originalSize);
  try {
    if (Math.max(size, originalSize) <= MAX_BYTES_IN_PAGE) return inflateEntry(zip, index);
    return await runJob(new AbortController().signal, "inflateEntry", zip, index);
  } catch (cause) {
    throw new Error(`could not be unpacked (${messageOf(cause)})`, { cause });
  }
}
