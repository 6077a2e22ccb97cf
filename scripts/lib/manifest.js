// Makes the custom-elements manifest from the tables of the reference page, so that the two cannot differ.
import { readFileSync } from "node:fs";

const MODULE = "dist/npm/index.js";
const plain = (markdown) => markdown.replace(/\[([^\]]+)\]\([^)]+\)/g, "$1");

/** Each table's entries, by its first heading. A row may name several. */
function tablesOf(section) {
  const tables = {};
  for (const [table] of section.matchAll(/(^\|.*\n)+/gm)) {
    const [[heading], , ...rows] = table
      .trim()
      .split("\n")
      .map((row) => row.slice(2, -2).split(" | "));
    const entries = rows.flatMap(([names, ...rest]) =>
      [...names.matchAll(/`([^`]+)`/g)].map(([, name]) => ({ name, description: plain(rest.join(". ")) })),
    );
    (tables[heading] ??= []).push(...entries);
  }
  return tables;
}

function member({ name, description }) {
  const [, method, parameters] = /^(\w+)\((.*)\)$/.exec(name) ?? [];
  if (!method) return { kind: "field", name, description };
  return {
    kind: "method",
    name: method,
    description,
    parameters: parameters.match(/\w+/g)?.map((name) => ({ name })) ?? [],
  };
}

export function manifest() {
  const sections = readFileSync("docs/embedding.md", "utf8").split(/^## /m);
  const isElement = (section) => section.startsWith("`<cubelab-");
  const common = tablesOf(sections.filter((section) => !isElement(section)).join("\n"));
  const declarations = sections.filter(isElement).map((section) => {
    const [tagName, exhibit] = /cubelab-(\w+)/.exec(section);
    const own = tablesOf(section);
    // Where an element has its own word on something, that stands.
    const all = (heading) => [
      ...new Map([...(common[heading] ?? []), ...(own[heading] ?? [])].map((entry) => [entry.name, entry])).values(),
    ];
    return {
      kind: "class",
      customElement: true,
      name: `${exhibit[0].toUpperCase()}${exhibit.slice(1)}Element`,
      tagName,
      superclass: { name: "HTMLElement", package: "global:" },
      attributes: all("Attribute"),
      members: all("Member").map(member),
      events: all("Event").map((event) => ({
        ...event,
        type: { text: event.name === "error" ? "CustomEvent<{ message: string }>" : "Event" },
      })),
      cssProperties: all("Custom property"),
      cssParts: all("Part"),
    };
  });
  const exports = declarations.map(({ name, tagName }) => ({
    kind: "custom-element-definition",
    name: tagName,
    declaration: { name, module: MODULE },
  }));
  return { schemaVersion: "2.1.0", modules: [{ kind: "javascript-module", path: MODULE, declarations, exports }] };
}
