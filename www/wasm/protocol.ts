export interface Request {
  module: WebAssembly.Module | undefined;
  job: string;
  args: unknown[];
  /** The indices in `args` at which the page passed a callback. */
  callbacks: number[];
}

export type Reply =
  | { result: unknown }
  | { error: string; hasCrashed: boolean }
  /** The job has called the callback at this index of its arguments. */
  | { callback: number; args: unknown[] };
