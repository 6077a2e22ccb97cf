import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";

export const ROOT = join(import.meta.dirname, "../..");

/** Outside the checkout, and gone after the tests. */
export function freshFolder() {
  const folder = mkdtempSync(join(tmpdir(), "cubelab-release-"));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Gives what the command prints, or throws with it. */
export async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 26 }).catch((cause) => {
    throw new Error(`${cause.message}${cause.stdout}`);
  });
  return stdout;
}

export const commit = (await run(ROOT, "git", "rev-parse", "HEAD")).trim();

/** A program that scripts/check-release has installed from conda-forge. */
export const tool = (folder, name = folder) => join(process.env.CUBELAB_TOOLS, folder, "bin", name);

/** Serves the files in `folder` at the path `under` of a test site. */
export function publish(site, folder, under) {
  for (const name of readdirSync(folder, { recursive: true }))
    if (statSync(join(folder, name)).isFile()) site.files.set(`${under}/${name}`, readFileSync(join(folder, name)));
}

/** Starts a server that ends with the tests, and resolves to its URL. `argumentsFor` takes a free port. */
export async function startServer(command, argumentsFor, options = {}) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  const server = spawn(command, argumentsFor(port), { stdio: "ignore", ...options });
  process.once("exit", () => server.kill());
  server.unref();
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(url).catch(() => undefined))) {
    if (server.exitCode !== null) throw new Error(`${command} ended with status ${server.exitCode}.`);
    await setTimeout(200);
  }
  return url;
}
