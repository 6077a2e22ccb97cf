// Reads the reference data, which is not in the repository: see docs/development.md.
import { unzipSync } from "fflate";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const DATA = process.env.CUBELAB_DATA ?? join(import.meta.dirname, "../../../../shared/data");

/** Test options that skip a test, and say so, where the reference data is missing. */
export const withReferenceData = { skip: existsSync(DATA) ? false : `SKIPPED: no reference data in ${DATA}` };

export const reference = (path) => readFileSync(join(DATA, "nanobots", path));

export function fromArchive(archive, name) {
  return Buffer.from(unzipSync(reference(archive), { filter: (entry) => entry.name === name })[name]);
}
