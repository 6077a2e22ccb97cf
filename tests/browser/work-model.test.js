// A quick run of the model-based test. tests/release/work.test.js is the long one.
import { test } from "node:test";
import { checkWork, SUBJECTS } from "./support/work-model.js";

for (const [name, subject] of Object.entries(SUBJECTS))
  test(`random use of ${name} loses no work, and shows no false result`, () =>
    checkWork(subject, { runs: 1, length: 30, seed: 1 }));
