// ESLint keeps the folders of www in layers. This also forbids cycles among the files within a folder.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const WWW = fileURLToPath(new URL("../../www", import.meta.url));

/** The relative paths that `source` imports or re-exports, whether for types or values, at once or on demand. */
function importsOf(source) {
  const paths = ts.preProcessFile(source).importedFiles.map(({ fileName }) => fileName.replace(/\?worker$/, ""));
  return paths.filter((path) => path.startsWith(".") && !path.endsWith(".css"));
}

/** Maps each TypeScript file of www to those that it imports. */
function importGraph() {
  const files = readdirSync(WWW, { recursive: true }).filter((file) => file.endsWith(".ts"));
  const resolve = (file, path) => {
    const candidates = [".ts", ".d.ts", "/index.ts"].map((ending) => join(dirname(file), path + ending));
    return candidates.find((name) => files.includes(name)) ?? assert.fail(`${file} imports ${path}, which is missing`);
  };
  const imported = (file) => importsOf(readFileSync(join(WWW, file), "utf8")).map((path) => resolve(file, path));
  return new Map(files.map((file) => [file, imported(file)]));
}

/** The cycles that a depth-first search meets, each as `a → b → a`. */
function cyclesOf(graph) {
  const [cycles, visited] = [new Set(), new Set()];
  const visit = (file, path) => {
    if (path.includes(file)) cycles.add([...path.slice(path.indexOf(file)), file].join(" → "));
    if (visited.has(file)) return;
    visited.add(file);
    for (const next of graph.get(file)) visit(next, [...path, file]);
  };
  for (const file of graph.keys()) visit(file, []);
  return [...cycles];
}

test("the search sees every kind of import, and tells a cycle from a shared dependency", () => {
  const source = `import { a } from "./a"; import type { B } from "./b"; export type { C } from "../c";
    import "./d"; type E = typeof import("./e"); const f = () => import("./f?worker"); import { html } from "lit-html";`;
  assert.deepEqual(importsOf(source), ["./a", "./b", "../c", "./d", "./e", "./f"]);
  const graph = new Map(Object.entries({ a: ["b", "c"], b: ["c"], c: ["d"], d: [] }));
  assert.deepEqual(cyclesOf(graph), []);
  assert.deepEqual(cyclesOf(graph.set("d", ["b"])), ["b → c → d → b"]);
});

test("www has no import cycle, even through types", () => {
  assert.deepEqual(cyclesOf(importGraph()), []);
});
