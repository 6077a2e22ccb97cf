// One HTML file that shows a figure with no network.
import scripts from "cubelab:offline-scripts";
import { tagOf, type ExhibitName } from "../attributes/registry";
import type { State } from "../attributes/serialise";
import { toDataUrl } from "../files/data-url";
import { escapeHtml, markup, type Attributes } from "./snippets";

/** Past this, the file would be a longer string than browsers allow. */
const MAX_CHARACTERS = 2 ** 28;

export async function offlinePage(exhibit: ExhibitName, state: State, title: string): Promise<Blob> {
  const tag = tagOf(exhibit);
  // Inside a script element, `<!--` can change where the HTML parser ends the element.
  const script = (await scripts[exhibit]()).default.replaceAll("<!--", "\\x3c!--");
  const { default: licences } = await import("cubelab:licences");
  const attributes: Attributes = {};
  for (const [name, value] of Object.entries(state)) {
    if (value === undefined) continue;
    attributes[name] = typeof value === "string" ? value : await toDataUrl(value.name, value.bytes);
    if (attributes[name].length > MAX_CHARACTERS) throw new Error(`the ${name} is too large for one HTML file`);
  }
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>body { margin: 0 } ${tag}:not([only]) { height: 100dvh; min-height: 420px; --cubelab-radius: 0 }</style>
<main>${markup(tag, attributes)}</main>
<script>${script}</script>
<!--
${licences}-->
</html>
`;
  return new Blob([page], { type: "text/html" });
}
