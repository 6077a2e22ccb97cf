// What scripts/lib/plugins.js provides.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const binary: () => Promise<Response>;
  export default binary;
}

declare module "cubelab:offline-scripts" {
  /** For each exhibit, loads the text of one script that has everything its element needs. */
  const scripts: Record<import("./attributes/registry").ExhibitName, () => Promise<{ default: string }>>;
  export default scripts;
}

declare module "cubelab:licences" {
  const notices: string;
  export default notices;
}

/** Whether this build is for a script tag, for a bundler, one whole module, or for an exported page. */
declare const FLAVOUR: "script" | "package" | "standalone" | "offline";

/** In the loader for a script tag: a hash of all its parts. */
declare const RELEASE: string;

declare module "*?worker" {
  /** The text of a worker script that serves that file's exports as jobs. */
  const source: string;
  export default source;
}
