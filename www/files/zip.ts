// Reads zips. It is imported on demand.
import { unzip, unzipSync } from "fflate";
import { checkFileSize, MAX_FILE_BYTES } from "./bytes";

const MAX_ENTRIES = 20_000;

/** The path of each entry. Two entries can have the same path, so they are told apart by their index. */
export function listZip(zip: Uint8Array): string[] {
  const paths: string[] = [];
  try {
    unzipSync(zip, {
      filter: ({ name }) => {
        if (paths.push(name) > MAX_ENTRIES) throw new RangeError();
        return false;
      },
    });
  } catch (cause) {
    const reason =
      paths.length > MAX_ENTRIES ? `holds over ${MAX_ENTRIES} files, the limit` : "is truncated or damaged";
    throw new Error(`the zip ${reason}`, { cause });
  }
  return paths;
}

export async function unzipEntry(zip: Uint8Array, index: number): Promise<Uint8Array<ArrayBuffer>> {
  let [count, size] = [0, 0];
  const bytes = await new Promise<Uint8Array<ArrayBuffer>>((resolve, reject) => {
    const filter = ({ originalSize }: { originalSize: number }): boolean => {
      if (count++ !== index) return false;
      size = originalSize;
      return size <= MAX_FILE_BYTES;
    };
    unzip(zip, { filter }, (error, files) => {
      if (error) reject(new Error(`could not be unpacked (${error.message})`));
      else resolve(Object.values(files)[0] ?? new Uint8Array());
    });
  });
  checkFileSize(size);
  return bytes;
}
