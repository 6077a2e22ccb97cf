// Imports the loader's parts. A cached loader may outlive them: an upgrade replaces them with files of other names.

/** Change this whenever a loader of the last release could not run this release's parts. */
const PARTS_INTERFACE = "cubelab-parts-1";

/** The text of the loader that the site has now, once that is known to be another. */
let upgrade: string | undefined;

/** Even a repeated import takes a task, and printing does not wait for one. */
const imported: Record<string, unknown> = {};

/** Whether the site now has another release. Asking also replaces the loader in the browser's cache. */
export async function findUpgrade(): Promise<boolean> {
  if (FLAVOUR === "script") {
    const text = await fetch(import.meta.url, { cache: "reload" }).then((reply) => reply.text(), String);
    if (/\.\/cubelab\/prose-/.test(text) && !text.includes(RELEASE)) upgrade = text;
  }
  return upgrade !== undefined;
}

/** Calls `load`, or after `findUpgrade` has found one, imports that release's part of the same name. */
export async function importPart<Part>(name: string, load: () => Promise<Part>): Promise<Part> {
  if (FLAVOUR === "script" && upgrade) {
    const [path] = new RegExp(`\\./cubelab/${name}-\\w+\\.js`).exec(upgrade) ?? [];
    if (!path || !upgrade.includes(PARTS_INTERFACE)) throw new Error("it has been updated, so please reload the page");
    return (await import(new URL(path, import.meta.url).href)) as Part;
  }
  return (imported[name] ??= await load()) as Part;
}
