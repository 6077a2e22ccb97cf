import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { importTypeScript } from "../../scripts/lib/import-typescript.js";

const { Semaphore } = await importTypeScript("www/support/semaphore.ts");

test("work runs in turn within the capacity, what is too heavy runs alone, and a wait can be given up", async () => {
  const [semaphore, running, finishers] = [new Semaphore(10), new Set(), {}];
  const aborts = { a: 6, b: 4, c: 25, d: 1, e: 1 };
  const outcomes = Object.entries(aborts).map(([name, weight]) => {
    const work = () => new Promise((resolve) => (running.add(name), (finishers[name] = resolve)));
    return semaphore.run(weight, (aborts[name] = new AbortController()).signal, work).catch(() => "given up");
  });
  const after = async (...names) => {
    for (const name of names) finishers[name](running.delete(name));
    await setImmediate();
    return [...running].join("");
  };
  assert.deepEqual([await after(), await after("a"), await after("b")], ["ab", "b", "c"]);
  aborts.d.abort();
  assert.deepEqual([await after("c"), await outcomes[3]], ["e", "given up"]);
});
