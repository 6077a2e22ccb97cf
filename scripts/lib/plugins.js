// How esbuild treats the imports that www/modules.d.ts declares.
import { build, transform } from "esbuild";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { elementClassOf, EXHIBIT_NAMES, tagOf } from "./registry.js";

export const BINDINGS = "target/bindings";

/** Esbuild's options. `flavour` is `script` for a script tag, `package` for a bundler or `offline` for one file. */
export function options(flavour) {
  const isScript = flavour === "script";
  return {
    bundle: true,
    minify: true,
    target: "es2022",
    format: flavour === "offline" ? "iife" : "esm",
    logLevel: "warning",
    // The other flavours fetch nothing, and a user's bundler would try to resolve URLs relative to `import.meta.url`.
    define: { FLAVOUR: JSON.stringify(flavour), ...(isScript ? {} : { "import.meta.url": "location.href" }) },
    loader: isScript ? { ".wasm": "file" } : {},
    plugins: [isolatedLit, styles, workers, offlineIndex, offline, isScript ? fetchedBinaries : inlinedBinaries],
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

async function bundleToText(contents) {
  const { outputFiles } = await build({ ...options("offline"), stdin: { contents, resolveDir: "." }, write: false });
  return outputFiles[0].text;
}

// Lit records its version on `globalThis` and has no option not to, but a figure must leave no global on its page.
// So Lit alone is compiled against a stand-in, which has the one standard API that it reads from there.
const isolatedLit = {
  name: "isolated-lit",
  setup: ({ onLoad }) =>
    onLoad({ filter: /lit-html\.js$/ }, async ({ path }) => {
      const banner = "const litGlobals = { trustedTypes: globalThis.trustedTypes };";
      const { code } = await transform(await readFile(path, "utf8"), { banner, define: { globalThis: "litGlobals" } });
      return { contents: code };
    }),
};

const styles = virtual("styles", /(\.css)$/, async (path) => {
  const { code } = await transform(await readFile(path, "utf8"), { loader: "css", minifyWhitespace: true });
  return { contents: code, loader: "text" };
});

const workers = virtual("workers", /()\?worker$/, async (path) => ({
  contents: await bundleToText(
    `import * as jobs from "./${path}"; import { serve } from "./www/wasm/serve"; serve(jobs);`,
  ),
  loader: "text",
}));

const offlineIndex = virtual("offline-index", /^cubelab:(offline-scripts)$/, () => ({
  contents: `export default { ${EXHIBIT_NAMES.map((name) => `${name}: () => import("${name}?offline")`)} };`,
}));

const offline = virtual("offline", /()\?offline$/, async (name) => {
  const element = elementClassOf(name);
  const script = await bundleToText(
    `import { ${element} } from "./www/elements/${name}"; customElements.define("${tagOf(name)}", ${element});`,
  );
  // Inside a script element, `<!--` can change where the HTML parser ends the element.
  return { contents: script.replaceAll("<!--", "\\x3c!--"), loader: "text" };
});

const fetchedBinaries = virtual("fetched", /^#(\w+)\.wasm$/, (name) => ({
  contents: `import path from "./${BINDINGS}/${name}_bg.wasm"; import { download } from "./www/files/download";
    export default () => download(new URL(path, import.meta.url).href);`,
  resolveDir: ".",
}));

// WebAssembly inlined in a script works in any bundler without set-up. It is gzipped first, so it transfers no larger.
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
