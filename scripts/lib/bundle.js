// Trunk's last step: bundles www/ with the bindings that Trunk has just staged.
import { build } from "esbuild";
import { mkdir, rename } from "node:fs/promises";
import { join } from "node:path";

const stage = process.env.TRUNK_STAGING_DIR;
const bindings = "target/bindings";

// The bindings are named after the crate, and the script that pages load needs that name.
await mkdir(bindings, { recursive: true });
for (const file of ["cubelab.js", "cubelab.d.ts", "cubelab_bg.wasm"]) {
  await rename(join(stage, file), join(bindings, file));
}

const shared = { bundle: true, minify: true, format: "esm", target: "es2022", logLevel: "warning" };
const worker = await build({ ...shared, entryPoints: ["www/worker/main.ts"], write: false });
await build({
  ...shared,
  entryPoints: ["www/cubelab.ts"],
  outdir: stage,
  splitting: true,
  // Hashed names keep a cached part from meeting the parts of another release.
  chunkNames: "cubelab/[name]-[hash]",
  assetNames: "cubelab/[name]-[hash]",
  loader: { ".css": "text", ".wasm": "file" },
  define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) },
});
