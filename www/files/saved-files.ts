// The reader's files, in IndexedDB, which all the figures of a site share. It is imported on demand.
import { createStore, delMany, get, setMany, update } from "idb-keyval";
import type { AttachedFile } from "./attached-file";
import { savedIdOf } from "./saved-url";

export const MAX_SAVED_FILE_BYTES = 2 ** 26;
/** Past this, the files that were used longest ago are deleted. */
const MAX_TOTAL_BYTES = 2 ** 28;
/** The key of each file's size, by id, with the most recently used last. No id has a space. */
const SIZES = "sizes 1";

type Sizes = [id: string, bytes: number][];

let database: ReturnType<typeof createStore> | undefined;
const files = (): ReturnType<typeof createStore> => (database ??= createStore("cubelab", "files 1"));

/** Returns `undefined` if there is no such file, or storage is blocked. */
export async function readSaved(id: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  try {
    const bytes = await get<Uint8Array<ArrayBuffer>>(id, files());
    if (bytes) await markUsed([[id, bytes.length]]).catch(() => undefined);
    return bytes;
  } catch {
    return undefined;
  }
}

/** Stores files that have `saved:` URLs. Returns a warning for the reader if any could not be kept. */
export async function writeSaved(added: AttachedFile[]): Promise<string | undefined> {
  let room = MAX_TOTAL_BYTES;
  const kept = added.filter(({ bytes }) => bytes.length <= MAX_SAVED_FILE_BYTES && (room -= bytes.length) >= 0);
  const entries = kept.map(({ url, bytes }): [string, Uint8Array] => [savedIdOf(url) ?? "", bytes]);
  try {
    await markUsed(entries.map(([id, bytes]) => [id, bytes.length]));
    await setMany(entries, files());
  } catch {
    return warning(added, "this browser's storage is full or blocked");
  }
  const limits = `the limit is ${MAX_SAVED_FILE_BYTES / 2 ** 20} MiB a file, and ${MAX_TOTAL_BYTES / 2 ** 20} MiB in all`;
  return warning(
    added.filter((file) => !kept.includes(file)),
    limits,
  );
}

export async function deleteSaved(ids: string[]): Promise<void> {
  await update<Sizes>(SIZES, (sizes = []) => sizes.filter(([id]) => !ids.includes(id)), files());
  await delMany(ids, files());
}

async function markUsed(used: Sizes): Promise<void> {
  const [usedIds, evicted] = [new Set(used.map(([id]) => id)), [] as string[]];
  const reorder = (before: Sizes = []): Sizes => {
    const sizes = [...before.filter(([id]) => !usedIds.has(id)), ...used];
    let excess = sizes.reduce((sum, [, bytes]) => sum + bytes, -MAX_TOTAL_BYTES);
    for (const [id, bytes] of sizes) {
      if (excess <= 0) break;
      excess -= bytes;
      evicted.push(id);
    }
    return sizes.slice(evicted.length);
  };
  await update(SIZES, reorder, files());
  if (evicted.length > 0) await delMany(evicted, files());
}

function warning([first, ...others]: AttachedFile[], reason: string): string | undefined {
  const names = others.length > 0 ? `${first?.name ?? ""} and ${others.length} more were` : `${first?.name ?? ""} was`;
  return first && `${names} not kept, and will be gone after a reload: ${reason}.`;
}
