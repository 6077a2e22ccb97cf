import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { promisify } from "node:util";

export const ROOT = join(import.meta.dirname, "../..");

/** Outside the checkout, and gone after the tests. */
export function freshFolder() {
  const folder = mkdtempSync(join(tmpdir(), "cubelab-release-"));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Gives what the command prints, or throws with it. */
export async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 26 }).catch((cause) => {
    throw new Error(`${cause.message}${cause.stdout}`);
  });
  return stdout;
}

export const commit = (await run(ROOT, "git", "rev-parse", "HEAD")).trim();
