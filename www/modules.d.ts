// What scripts/lib/bundle.js provides.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  /** Relative to the script that imports it. */
  const path: string;
  export default path;
}

/** The bundle of www/worker/main.ts. */
declare const WORKER_SOURCE: string;
