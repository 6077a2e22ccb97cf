// Lets Node use the files of www/, which are TypeScript.
import { build } from "esbuild";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Imports files, named from the repository's root, as one module with all their exports. They must need no plugin. */
export async function importTypeScript(...paths) {
  const contents = paths.map((path) => `export * from "./${path}";`).join("");
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
