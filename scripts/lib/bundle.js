// Writes dist/ from www/ and the WebAssembly modules in target/bindings.
import { build } from "esbuild";
import { copyFile, cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { checkBudgets, firstPicture } from "./budgets.js";
import { manifest } from "./manifest.js";
import { options } from "./plugins.js";
import { EXHIBIT_NAMES } from "./registry.js";
import { plannedTrace } from "./showcase.js";

// Hashed names stop a browser from mixing cached parts of different releases.
const HASHED = "[name]-[hash]";

// The site is put together here first, so that a failed build leaves dist/ as it was.
const stage = "target/site";
const [parts, npm] = [join(stage, "cubelab"), join(stage, "npm")];

async function copyStaticFiles() {
  await cp("www/site/pages", stage, { recursive: true });
  for (const file of ["index.html", "assets/icon.svg", "assets/styles/site.css"])
    await copyFile(file, join(stage, basename(file)));
}

/**
 * The loader is bundled separately, so that it is one file and can show an error if the others are missing.
 * Returns the parts that the home page needs at once.
 */
async function bundleScript() {
  const script = options("script");
  const { metafile } = await build({
    ...script,
    entryPoints: Object.fromEntries(EXHIBIT_NAMES.map((name) => [name, `www/${name}/exhibit.ts`])),
    outdir: parts,
    splitting: true,
    metafile: true,
    entryNames: HASHED,
    chunkNames: HASHED,
    assetNames: HASHED,
  });
  const { outputs } = metafile;
  const entryOf = (name) => Object.keys(outputs).find((file) => outputs[file].entryPoint === `www/${name}/exhibit.ts`);
  const entries = Object.fromEntries(EXHIBIT_NAMES.map((name) => [name, entryOf(name)]));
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
  const pictures = Object.fromEntries(EXHIBIT_NAMES.map((name) => [name, firstPicture(outputs, name, entries[name])]));
  checkBudgets(loader, pictures);
  const isPlanner = (file) =>
    file.includes("solver_bg") || outputs[file].entryPoint === "workers:www/nanobots/solver-jobs";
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
    await writeFile(join(stage, name), page.replace("</head>", `${hints}</head>`));
  }
}

await rm(stage, { recursive: true, force: true });
await copyStaticFiles();
const [homeParts] = await Promise.all([bundleScript(), bundlePackage()]);
await finishPages(homeParts);
await rm("dist", { recursive: true, force: true });
await cp(stage, "dist", { recursive: true });
