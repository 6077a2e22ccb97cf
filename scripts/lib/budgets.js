// Fails the build if a figure has grown too heavy.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

const LOADER_BYTES = 10_000;
const FIRST_PICTURE_BYTES = 250_000;

const weigh = (files) => [...files].reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);

/** The files that an exhibit needs for its first picture. `outputs` is from esbuild's metafile. */
export function firstPicture(outputs, exhibit, entry) {
  const files = new Set([entry]);
  // An exhibit's other WebAssembly modules are fetched on demand.
  const isOtherModule = (path) => path.endsWith(".wasm") && !basename(path).startsWith(`${exhibit}_bg`);
  // The tiles' mathematics has nothing to show until a worker has answered.
  const isNeeded = ({ path, kind }) =>
    kind === "dynamic-import" ? outputs[path].entryPoint === "workers:www/tiles/jobs" : !isOtherModule(path);
  for (const file of files) for (const { path } of outputs[file].imports.filter(isNeeded)) files.add(path);
  if (![...files].some((file) => file.endsWith(".wasm"))) throw new Error(`Found no WebAssembly for ${entry}.`);
  return [...files];
}

/** `pictures` has the files of each exhibit's first picture. */
export function checkBudgets(loader, pictures) {
  const rows = [["cubelab.js", weigh([loader]), LOADER_BYTES]];
  for (const [name, files] of Object.entries(pictures))
    rows.push([`first picture of ${name}`, weigh([loader, ...files]), FIRST_PICTURE_BYTES]);
  for (const [what, bytes, budget] of rows)
    console.log(`${what}: ${(bytes / 1000).toFixed(1)} of ${budget / 1000} KB gzipped`);
  const over = rows.filter(([, bytes, budget]) => bytes > budget).map(([what]) => what);
  // A profile that has been changed for a quicker build is not what ships.
  const isTuned = Object.keys(process.env).some((name) => name.startsWith("CARGO_PROFILE_WEB_"));
  if (over.length > 0 && !isTuned) throw new Error(`Over budget: ${over.join(", ")}. Load more of it on demand.`);
}
