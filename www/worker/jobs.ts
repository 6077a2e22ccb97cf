// The slow calls into the core.
import { adviseMove, checkTrace, growth, makeChange, planTrace, solveCases, traceFromText } from "#core";

export const jobs = { adviseMove, checkTrace, growth, makeChange, planTrace, solveCases, traceFromText };

export type Jobs = typeof jobs;

export interface Request {
  module: WebAssembly.Module;
  job: keyof Jobs;
  args: unknown[];
}

export type Reply = { result: unknown } | { error: string };
