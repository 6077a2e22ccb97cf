import { entryName, roleByName } from "#nanobots";
import { unzip, unzipSync } from "fflate";
import type { AttachedFile } from "../../files/attached-file";
import { checkFileSize } from "../../files/bytes";
import { withContext } from "../../support/errors";
import { readFile } from "./open";
import type { PickedFile } from "./picked";

const MAX_ENTRIES = 20_000;

/** The models and traces in a zip. Each is unpacked only when it is read. */
export function listArchive(archive: AttachedFile): PickedFile[] {
  const entries: { path: string; size: number }[] = [];
  try {
    unzipSync(archive.bytes, {
      filter: ({ name, originalSize }) => {
        if (entries.push({ path: name, size: originalSize }) > MAX_ENTRIES) throw new RangeError();
        return false;
      },
    });
  } catch (cause) {
    const reason =
      entries.length > MAX_ENTRIES ? `holds over ${MAX_ENTRIES} files, the limit` : "is truncated or damaged";
    throw new Error(`${archive.name}: the zip ${reason}`, { cause });
  }
  const found = entries.flatMap(({ path, size }) => {
    const name = entryName(path) ?? "";
    const role = roleByName(name);
    return role ? [{ name, role, read: () => extract(archive, path, name, size) }] : [];
  });
  if (found.length === 0)
    throw new Error(`${archive.name}: the zip holds no model (.mdl, .vox, .stl or .obj) and no trace (.nbt)`);
  return found;
}

async function extract(archive: AttachedFile, path: string, name: string, size: number): Promise<AttachedFile> {
  withContext(name, () => checkFileSize(size));
  const bytes = await new Promise<Uint8Array>((resolve, reject) => {
    unzip(archive.bytes, { filter: (entry) => entry.name === path }, (error, files) => {
      if (error) reject(new Error(`${archive.name}: ${name} could not be unpacked (${error.message})`));
      else resolve(files[path] ?? new Uint8Array());
    });
  });
  return readFile(name, new Blob([bytes as Uint8Array<ArrayBuffer>]));
}
