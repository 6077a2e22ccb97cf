// The slow calls into the core. Each runs in a worker of its own.
import { checkTrace, planTrace, solveCases, traceFromText } from "#core";

export const jobs = { checkTrace, planTrace, solveCases, traceFromText };

export type Jobs = typeof jobs;

export interface Request {
  module: WebAssembly.Module;
  job: keyof Jobs;
  args: unknown[];
}

export type Reply = { result: unknown } | { error: string };
