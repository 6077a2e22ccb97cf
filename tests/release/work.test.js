// The long run of the model-based test. SEED and RUNS choose others.
import { test } from "node:test";
import { checkWork, SUBJECTS } from "../browser/support/work-model.js";

const options = { runs: Number(process.env.RUNS ?? 15), length: 60, seed: Number(process.env.SEED ?? 2) };

for (const [name, subject] of Object.entries(SUBJECTS))
  test(`random use of ${name} loses no work, and shows no false result`, () => checkWork(subject, options));
