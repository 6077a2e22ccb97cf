// Serves dist/ on the given port. When a source changes, builds the site again and reloads the open pages.
import { context } from "esbuild";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const SOURCE_FOLDERS = ["assets", "src", "www"];
const SOURCE_FILES = ["Cargo.toml", "index.html", "docs/embedding.md"];
/** An editor may save several files at once. */
const DEBOUNCE_MS = 200;

let builds = 0;

// Esbuild serves this in place of dist/site.js, and tells the pages whenever its text changes.
const liveReload = {
  name: "live-reload",
  setup: ({ onLoad }) =>
    onLoad({ filter: /site\.js$/ }, async ({ path }) => ({
      contents: `${await readFile(path, "utf8")}
        new EventSource("/esbuild?build=${builds}").addEventListener("change", () => location.reload());`,
    })),
};

const server = await context({
  entryPoints: ["dist/site.js"],
  outdir: "dist",
  allowOverwrite: true,
  write: false,
  plugins: [liveReload],
});

let isStale = false;
let isBuilding = false;
let build;

async function rebuild() {
  isStale = true;
  if (isBuilding) return;
  isBuilding = true;
  while (isStale) {
    await sleep(DEBOUNCE_MS);
    isStale = false;
    await watchSources();
    build = spawn("scripts/build", ["--web"], { stdio: ["ignore", "inherit", "inherit"], detached: true });
    const [status] = await once(build, "exit");
    build = undefined;
    if (status === 0) {
      builds++;
      await server.rebuild();
    }
    console.log(status === 0 ? "Rebuilt the site." : "The build failed, so the last good one is still served.");
  }
  isBuilding = false;
}

let watchers = [];

/** Watches folders, not files: on Linux, Node loses track of a file that an editor saves by replacing it. */
async function watchSources() {
  const trees = await Promise.all(SOURCE_FOLDERS.map((top) => readdir(top, { recursive: true, withFileTypes: true })));
  const subfolders = trees.flat().flatMap((entry) => (entry.isDirectory() ? join(entry.parentPath, entry.name) : []));
  for (const watcher of watchers) watcher.close();
  watchers = [
    ...[...SOURCE_FOLDERS, ...subfolders].map((folder) => watch(folder, rebuild)),
    ...[".", "docs"].map((folder) =>
      watch(folder, (_, name) => SOURCE_FILES.includes(join(folder, name)) && rebuild()),
    ),
  ];
}

for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) {
  process.on(signal, () => {
    // The build has its own process group, so that this stops cargo and rustc too.
    if (build) process.kill(-build.pid);
    process.exit();
  });
}

await watchSources();
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: Number(process.argv[2]) });
console.log(`Serving http://127.0.0.1:${port}/`);
