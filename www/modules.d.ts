// What scripts/lib/bundle.js provides.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const binary: () => Promise<Response>;
  export default binary;
}

declare module "*?worker" {
  /** A whole script that serves that file's jobs. */
  const source: string;
  export default source;
}
