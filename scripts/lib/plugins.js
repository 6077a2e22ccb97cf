// How esbuild treats the imports that www/modules.d.ts declares.
import { build, transform } from "esbuild";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { BROWSERS } from "./browsers.js";
import { compileCss } from "./css.js";
import { notices } from "./notices.js";
import { elementClassOf, EXHIBIT_NAMES, tagOf } from "./registry.js";

export const BINDINGS = "target/bindings";

/** The standalone build is the body of this function, so that Share can write it into an exported page. */
export const STANDALONE = "cubelabStandalone";

/**
 * Esbuild's options. `flavour` is `script` for a script tag, `package` for a bundler, `standalone` for one module with
 * everything in it, or `offline` for one exhibit in an exported page.
 */
export function options(flavour) {
  const isScript = flavour === "script";
  const scriptsForExport = flavour === "standalone" ? ownText : offlineIndex;
  return {
    bundle: true,
    minify: true,
    target: Object.entries(BROWSERS).map(([name, version]) => name + version),
    format: isScript || flavour === "package" ? "esm" : "iife",
    logLevel: "warning",
    // The generated notices have all of these.
    legalComments: "none",
    // The other flavours fetch nothing, and a user's bundler would try to resolve URLs relative to `import.meta.url`.
    define: { FLAVOUR: JSON.stringify(flavour), ...(isScript ? {} : { "import.meta.url": "location.href" }) },
    loader: isScript ? { ".wasm": "file" } : {},
    plugins: [isolatedLit, styles, workers, licences, scriptsForExport, offline, isScript ? fetched : inlinedBinaries],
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

const styles = virtual("styles", /(\.css)$/, (path) => ({ contents: compileCss(path), loader: "text" }));

const licences = virtual("licences", /^cubelab:(licences)$/, () => ({ contents: notices(), loader: "text" }));

const workers = virtual("workers", /()\?worker$/, async (path) => ({
  contents: await bundleToText(
    `import * as jobs from "./${path}"; import { serve } from "./www/wasm/serve"; serve(jobs);`,
  ),
  loader: "text",
}));

const offlineIndex = virtual("offline-index", /^cubelab:(offline-scripts)$/, () => ({
  contents: `export default { ${EXHIBIT_NAMES.map((name) => `${name}: () => import("${name}?offline")`)} };`,
}));

const ownText = virtual("own-text", /^cubelab:(offline-scripts)$/, () => ({
  contents: `const load = async () => ({ default: "(" + ${STANDALONE} + ")()" });
    export default { ${EXHIBIT_NAMES.map((name) => `${name}: load`)} };`,
}));

const offline = virtual("offline", /()\?offline$/, async (name) => {
  const element = elementClassOf(name);
  const script = await bundleToText(
    `import { ${element} } from "./www/elements/${name}";
    import { isSupported, textElement } from "./www/elements/unsupported";
    customElements.define("${tagOf(name)}", isSupported() ? ${element} : textElement("${name}"));`,
  );
  return { contents: script, loader: "text" };
});

const fetched = virtual("fetched", /^#(\w+)\.wasm$/, (name) => ({
  contents: `import path from "./${BINDINGS}/${name}_bg.wasm"; import { download } from "./www/files/download";
    export default () => download(new URL(path, import.meta.url).href);`,
  resolveDir: ".",
}));

/** For the library, which may also be loaded from a disk. It must come before the other plugins. */
export const binariesOnDiskOrWeb = virtual("disk-or-web", /^#(\w+)\.wasm$/, (name) => ({
  contents: `import path from "./${BINDINGS}/${name}_bg.wasm"; import { readBinary } from "./www/core/binary";
    export default () => readBinary(new URL(path, import.meta.url));`,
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
