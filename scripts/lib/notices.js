// Gathers the licence notices of Cubelab and of all the code that the build bundles.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const read = (path) => readFileSync(path, "utf8").replaceAll("\r", "").trim();
const cargo = (...args) => execFileSync("cargo", [...args, "--locked"], { encoding: "utf8", maxBuffer: 2 ** 26 });

/** The terms of the MIT licence, without Cubelab's own copyright line. */
const MIT_TERMS = read("LICENSE").replace(/^.*?(?=Permission is hereby)/s, "");

/** Where a package offers a choice that includes MIT, Cubelab takes that. */
function licenceTexts({ name, folder, licence, authors }) {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|copyright|notice)/i.test(file));
  const mit = licence.includes("AND") ? [] : files.filter((file) => /mit/i.test(file));
  if (files.length > 0) return (mit.length > 0 ? mit : files).map((file) => read(join(folder, file)));
  if (!licence.includes("MIT")) throw new Error(`${name} has no licence file, and its licence is ${licence}.`);
  return [`Copyright ${authors?.join(", ") || `the authors of ${name}`}\n\n${MIT_TERMS}`];
}

/** Those that www imports, and those that they depend on. */
function npmPackages() {
  const sources = readdirSync("www", { recursive: true }).filter((file) => /(?<!\.d)\.ts$/.test(file));
  const imports = sources.flatMap((file) => [
    ...read(join("www", file)).matchAll(/from "((?:@[\w-]+\/)?\w[\w-]*)["/]/g),
  ]);
  const names = new Set(imports.map(([, name]) => name).sort());
  const packages = [];
  for (const name of names) {
    const folder = join("node_modules", name);
    const { version, license, dependencies = {} } = JSON.parse(read(join(folder, "package.json")));
    for (const other of Object.keys(dependencies)) if (!other.startsWith("@types/")) names.add(other);
    packages.push({ name, version, folder, licence: license, source: `https://www.npmjs.com/package/${name}` });
  }
  return packages;
}

/** Those that are linked into any of the WebAssembly modules. */
function crates() {
  const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--all-features"));
  const { targets } = packages.find(({ name }) => name === "cubelab");
  const modules = targets.filter(({ src_path }) => src_path.includes("web/modules")).map(({ name }) => name);
  const options = `--target wasm32-unknown-unknown --edges normal,no-proc-macro --prefix none --no-default-features`;
  const linked = `\n${cargo("tree", ...options.split(" "), "--features", modules.join())}`.replace(/ \(.*/g, "");
  return packages
    .filter(({ name, version }) => name !== "cubelab" && linked.includes(`\n${name} v${version}\n`))
    .map(({ name, version, license, authors, manifest_path }) => ({
      name,
      version,
      authors,
      folder: dirname(manifest_path),
      licence: license,
      source: `https://crates.io/crates/${name}`,
    }));
}

let text;

/** Packages that have the same text share one copy of it. The result can go inside a comment of HTML or JavaScript. */
export function notices() {
  if (text) return text;
  const users = new Map([
    [read("LICENSE"), ["Cubelab (MIT)"]],
    [`Copyright The Rust Project Contributors\n\n${MIT_TERMS}`, ["The Rust standard library (MIT OR Apache-2.0)"]],
  ]);
  for (const entry of [...npmPackages(), ...crates()]) {
    const heading = `${entry.name} ${entry.version} (${entry.licence}), unmodified source at ${entry.source}`;
    for (const licence of licenceTexts(entry)) users.set(licence, [...(users.get(licence) ?? []), heading]);
  }
  const sections = [...users].map(([licence, names]) => `${"=".repeat(80)}\n${names.join("\n")}\n\n${licence}\n`);
  text = `The licences of Cubelab, and of the code that is bundled with it\n\n${sections.join("\n")}`;
  return (text = text.replace(/\*\/|<!--|--!?>|<\/script/gi, (mark) => [...mark].join(" ")));
}
