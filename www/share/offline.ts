// One HTML file that shows a figure with no network.
import { toDataUrl } from "../files/data-url";
import type { State } from "../state/attributes";
import { escaped, markup, type Attributes } from "./addresses";

/** Past this, the file would be a longer string than browsers allow. */
const MOST_CHARACTERS = 2 ** 28;

const SCRIPTS: Record<string, () => Promise<{ default: string }>> = {
  "cubelab-expogo": () => import("../elements/expogo?offline"),
  "cubelab-tiles": () => import("../elements/tiles?offline"),
  "cubelab-nanobots": () => import("../elements/nanobots?offline"),
};

export async function offlinePage(tag: string, state: State, title: string): Promise<Blob> {
  const script = await SCRIPTS[tag]?.();
  const attributes: Attributes = {};
  for (const [name, value] of Object.entries(state)) {
    if (value === undefined) continue;
    attributes[name] = typeof value === "string" ? value : await toDataUrl(value.name, value.bytes);
    if (attributes[name].length > MOST_CHARACTERS) throw new Error(`the ${name} is too large for one HTML file`);
  }
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escaped(title)}</title>
<link rel="icon" href="data:,">
<style>body { margin: 0 } ${tag} { height: 100dvh; min-height: 420px; --cubelab-radius: 0 }</style>
<main>${markup(tag, attributes)}</main>
<script>${script?.default ?? ""}</script>
</html>
`;
  return new Blob([page], { type: "text/html" });
}
