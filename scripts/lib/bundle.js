// Trunk's last step: bundles www/ with the WebAssembly modules that Trunk has just staged.
import { build } from "esbuild";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { checkBudgets, firstPicture } from "./budgets.js";
import { manifest } from "./manifest.js";
import { BINDINGS, options } from "./plugins.js";
import { plannedTrace } from "./showcase.js";

const EXHIBITS = ["expogo", "tiles", "nanobots"];
// Hashed names keep a cached part from meeting the parts of another release.
const HASHED = "[name]-[hash]";

// Run by hand, it bundles into dist/ again with the modules of the last build.
const stage = process.env.TRUNK_STAGING_DIR ?? "dist";
const [parts, npm] = [join(stage, "cubelab"), join(stage, "npm")];

async function takeBindings() {
  await mkdir(BINDINGS, { recursive: true });
  for (const file of [...EXHIBITS, "solver"].flatMap((name) => [`${name}.js`, `${name}.d.ts`, `${name}_bg.wasm`])) {
    if (existsSync(join(stage, file))) await rename(join(stage, file), join(BINDINGS, file));
  }
}

/**
 * The loader is bundled apart, so that it is one file and can say so if the others are missing.
 * Gives the parts that the home page needs at once.
 */
async function bundleScript() {
  const script = options("script");
  const { metafile } = await build({
    ...script,
    entryPoints: Object.fromEntries(EXHIBITS.map((name) => [name, `www/${name}/exhibit.ts`])),
    outdir: parts,
    splitting: true,
    metafile: true,
    entryNames: HASHED,
    chunkNames: HASHED,
    assetNames: HASHED,
  });
  const { outputs } = metafile;
  const entryOf = (name) => Object.keys(outputs).find((file) => outputs[file].entryPoint === `www/${name}/exhibit.ts`);
  const entries = Object.fromEntries(EXHIBITS.map((name) => [name, entryOf(name)]));
  const exhibits = {
    name: "exhibits",
    setup: ({ onResolve }) =>
      onResolve({ filter: /^\.\.\/\w+\/exhibit$/ }, ({ path }) => ({
        path: `./cubelab/${basename(entries[path.split("/")[1]])}`,
        external: true,
      })),
  };
  const loader = join(stage, "cubelab.js");
  await build({ ...script, entryPoints: ["www/cubelab.ts"], outfile: loader, plugins: [exhibits, ...script.plugins] });
  const pictures = Object.fromEntries(EXHIBITS.map((name) => [name, firstPicture(outputs, entries[name])]));
  checkBudgets(loader, pictures);
  const isPlanner = (file) => file.includes("solver_bg") || outputs[file].entryPoint === "workers:www/nanobots/jobs";
  const needed = [...Object.values(pictures).flat(), ...Object.keys(outputs).filter(isPlanner)];
  return new Set(needed.map((file) => `cubelab/${basename(file)}`));
}

async function bundlePackage() {
  await build({ ...options("package"), entryPoints: { index: "www/cubelab.ts" }, outdir: npm, splitting: true });
  await copyFile("www/types.d.ts", join(npm, "index.d.ts"));
  await writeFile(join(npm, "custom-elements.json"), JSON.stringify(manifest(), null, 2));
}

/** Without these, each part would be asked for only once the one before it had arrived. */
function preload(href) {
  return href.endsWith(".js")
    ? `<link rel="modulepreload" href="${href}">`
    : `<link rel="preload" as="fetch" crossorigin href="${href}">`;
}

async function finishPages(homeParts) {
  const entryPoints = { "cubelab/embed": "www/iframe/embed.ts", site: "www/site/site.ts" };
  await build({ ...options("script"), entryPoints, outdir: stage });
  await copyFile("www/iframe/embed.html", join(parts, "embed.html"));
  await copyFile("assets/styles/embed.css", join(parts, "embed.css"));
  await writeFile(join(stage, "rook.nbt"), await plannedTrace("rook"));
  const masthead = await readFile("www/site/masthead.html", "utf8");
  for (const name of (await readdir(stage)).filter((name) => name.endsWith(".html"))) {
    const marked = masthead.replace(`href="${name}"`, `$& aria-current="page"`);
    const page = (await readFile(join(stage, name), "utf8")).replace(`<nav class="masthead"></nav>`, marked);
    const hints = name === "index.html" ? [...homeParts, "rook.nbt"].map(preload).join("") : "";
    await writeFile(
      join(stage, name),
      page.replace(/(<link rel="(module)?preload"[^>]*>)*<\/head>/, `${hints}</head>`),
    );
  }
}

await takeBindings();
for (const folder of [parts, npm]) await rm(folder, { recursive: true, force: true });
const [homeParts] = await Promise.all([bundleScript(), bundlePackage()]);
await finishPages(homeParts);
