// Trunk's last step: bundles www/ with the WebAssembly modules that Trunk has just staged.
import { build } from "esbuild";
import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { join, resolve } from "node:path";

const MODULES = ["expogo", "tiles", "nanobots", "workshop"];
const BINDINGS = "target/bindings";

// Run by hand, it bundles into dist/ again with the modules of the last build.
const stage = process.env.TRUNK_STAGING_DIR ?? "dist";

await mkdir(BINDINGS, { recursive: true });
for (const file of MODULES.flatMap((name) => [`${name}.js`, `${name}.d.ts`, `${name}_bg.wasm`])) {
  if (existsSync(join(stage, file))) await rename(join(stage, file), join(BINDINGS, file));
}

const shared = { bundle: true, minify: true, target: "es2022", logLevel: "warning" };

const workers = {
  name: "workers",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\?worker$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.replace("?worker", "")),
      namespace: "worker",
    }));
    onLoad({ filter: /./, namespace: "worker" }, async ({ path }) => {
      const contents = `import * as jobs from ${JSON.stringify(path)}; import { serve } from "./serve"; serve(jobs);`;
      const { outputFiles } = await build({
        ...shared,
        stdin: { contents, resolveDir: "www/worker" },
        define: { "import.meta.url": "undefined" },
        write: false,
      });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

const binaries = {
  name: "binaries",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^#\w+\.wasm$/ }, ({ path }) => ({ path: path.slice(1, -5), namespace: "binary" }));
    onLoad({ filter: /./, namespace: "binary" }, ({ path }) => ({
      contents: `import path from "../../${BINDINGS}/${path}_bg.wasm"; import { download } from "./download";
        export default () => download(new URL(path, import.meta.url).href);`,
      resolveDir: "www/runtime",
    }));
  },
};

await build({
  ...shared,
  format: "esm",
  entryPoints: ["www/cubelab.ts"],
  outdir: stage,
  splitting: true,
  // Hashed names keep a cached part from meeting the parts of another release.
  chunkNames: "cubelab/[name]-[hash]",
  assetNames: "cubelab/[name]-[hash]",
  loader: { ".css": "text", ".wasm": "file" },
  plugins: [workers, binaries],
});
