export interface Request {
  module: WebAssembly.Module;
  job: string;
  args: unknown[];
  /** The places in `args` where the page gave a function. */
  callbacks: number[];
}

export type Reply =
  | { result: unknown }
  | { error: string; hasCrashed: boolean }
  /** The job has called the function at this place among its arguments. */
  | { callback: number; args: unknown[] };
