// How esbuild treats the imports that www/modules.d.ts declares.
import { build, transform } from "esbuild";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { elementClassOf, EXHIBIT_NAMES, tagOf } from "./registry.js";

export const BINDINGS = "target/bindings";

/** Esbuild's options. The flavour is `script` for a script tag, `package` for a bundler or `offline` for one file. */
export function options(flavour) {
  const isLoose = flavour === "script";
  return {
    bundle: true,
    minify: true,
    target: "es2022",
    format: flavour === "offline" ? "iife" : "esm",
    logLevel: "warning",
    // Elsewhere nothing is fetched, and another bundler would go looking for whatever is relative to the script.
    define: { FLAVOUR: JSON.stringify(flavour), ...(isLoose ? {} : { "import.meta.url": "location.href" }) },
    loader: isLoose ? { ".wasm": "file" } : {},
    plugins: [quietLit, styles, workers, offlineIndex, offline, isLoose ? fetchedBinaries : inlinedBinaries],
  };
}

/** A plugin for the imports that end in `suffix`. `load` gets the rest of the path, and runs once for each. */
function virtual(name, suffix, load) {
  const loaded = new Map();
  return {
    name,
    setup({ onResolve, onLoad }) {
      onResolve({ filter: suffix }, ({ path, resolveDir }) => {
        const stem = path.replace(suffix, "$1");
        return {
          path: stem.startsWith(".") ? resolve(resolveDir, stem).slice(resolve().length + 1) : stem,
          namespace: name,
        };
      });
      onLoad({ filter: /./, namespace: name }, ({ path }) => {
        if (!loaded.has(path)) loaded.set(path, load(path));
        return loaded.get(path);
      });
    },
  };
}

async function asText(contents) {
  const { outputFiles } = await build({ ...options("offline"), stdin: { contents, resolveDir: "." }, write: false });
  return outputFiles[0].text;
}

// Lit notes its version in a global, and a figure leaves none on its page.
const quietLit = {
  name: "quiet-lit",
  setup: ({ onLoad }) =>
    onLoad({ filter: /lit-html\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(/\w+\.litHtmlVersions\?\?=/, ""),
    })),
};

const styles = virtual("styles", /(\.css)$/, async (path) => {
  const { code } = await transform(await readFile(path, "utf8"), { loader: "css", minifyWhitespace: true });
  return { contents: code, loader: "text" };
});

const workers = virtual("workers", /()\?worker$/, async (path) => ({
  contents: await asText(`import * as jobs from "./${path}"; import { serve } from "./www/wasm/serve"; serve(jobs);`),
  loader: "text",
}));

const offlineIndex = virtual("offline-index", /^cubelab:(offline-scripts)$/, () => ({
  contents: `export default { ${EXHIBIT_NAMES.map((name) => `${name}: () => import("${name}?offline")`)} };`,
}));

const offline = virtual("offline", /()\?offline$/, async (name) => {
  const element = elementClassOf(name);
  const script = await asText(
    `import { ${element} } from "./www/elements/${name}"; customElements.define("${tagOf(name)}", ${element});`,
  );
  // Inside a script element, this would change where the parser thinks that it ends.
  return { contents: script.replaceAll("<!--", "\\x3c!--"), loader: "text" };
});

const fetchedBinaries = virtual("fetched", /^#(\w+)\.wasm$/, (name) => ({
  contents: `import path from "./${BINDINGS}/${name}_bg.wasm"; import { download } from "./www/files/download";
    export default () => download(new URL(path, import.meta.url).href);`,
  resolveDir: ".",
}));

// A module inside a script needs no set-up in any bundler. Gzipped first, it weighs the same on the wire.
const inlinedBinaries = {
  name: "inlined",
  setup(esbuild) {
    for (const plugin of [unpackers, packed]) plugin.setup(esbuild);
  },
};

const unpackers = virtual("unpackers", /^#(\w+)\.wasm$/, (name) => ({
  contents: `import { unpack } from "./www/files/data-url";
    export default async () => unpack((await import("${name}?packed")).default);`,
  resolveDir: ".",
}));

const packed = virtual("packed", /()\?packed$/, async (name) => ({
  contents: gzipSync(await readFile(`${BINDINGS}/${name}_bg.wasm`), { level: 9 }).toString("base64"),
  loader: "text",
}));
