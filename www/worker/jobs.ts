// The slow calls into the core.
import { adviseMove, answerCases, checkTrace, growth, makeChange, planTrace, readCases, traceFromText } from "#core";

export const jobs = { adviseMove, answerCases, checkTrace, growth, makeChange, planTrace, readCases, traceFromText };

export type Jobs = typeof jobs;

export interface Request {
  module: WebAssembly.Module;
  job: keyof Jobs;
  args: unknown[];
}

export type Reply = { result: unknown } | { error: string };
