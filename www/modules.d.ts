// What scripts/lib/bundle.js provides.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const binary: () => Promise<Response>;
  export default binary;
}

declare module "*?offline" {
  /** One script with all that the element in that file needs. */
  const source: string;
  export default source;
}

/** Whether this is for a script tag, for a bundler, or for an exported page. */
declare const FLAVOUR: "script" | "package" | "offline";

declare module "*?worker" {
  /** A whole script that serves that file's jobs. */
  const source: string;
  export default source;
}
