// `cargo install` gives a working command, with no web toolchain.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { commit, freshFolder, ROOT, run } from "./support.js";

// The two builds share their compiled dependencies.
const target = freshFolder();

async function assertInstalls(folder, ...source) {
  await run(folder, "cargo", "install", "--locked", "--root", ".", "--target-dir", target, ...source);
  assert.deepEqual(readdirSync(join(folder, "bin")), ["cubelab"]);
  const cubelab = (...args) => run(folder, "bin/cubelab", ...args);
  writeFileSync(join(folder, "cases.txt"), "1\n2 3\n");
  writeFileSync(join(folder, "pillar.mdl"), Buffer.from([3, 0, 0b100100, 0, 0]));
  assert.equal(await cubelab("expogo", "cases.txt"), "Case #1: SEN\n");
  assert.equal(
    JSON.parse(await cubelab("tiles", "max", "--family", "moser-de-bruijn", "--cells", "9", "--json")).max_total,
    "58249",
  );
  await cubelab("bots", "plan", "--target", "pillar.mdl", "-o", "pillar.nbt");
  assert.ok(JSON.parse(await cubelab("bots", "check", "--target", "pillar.mdl", "pillar.nbt", "--json")).valid);
}

test("from the packaged crate", async () => {
  const folder = freshFolder();
  await run(ROOT, "cargo", "package", "--locked", "--no-verify", "--allow-dirty", "--target-dir", folder);
  const crate = readdirSync(join(folder, "package")).find((name) => name.endsWith(".crate"));
  await run(folder, "tar", "xzf", join("package", crate));
  await assertInstalls(folder, "--path", crate.replace(".crate", ""));
});

test("from a git URL", () => assertInstalls(freshFolder(), "--git", pathToFileURL(ROOT).href, "--rev", commit));
