// Makes the custom-elements manifest. Attributes come from their tables in www/attributes, and all the descriptions
// and other entries from the tables of docs/embedding.md.
import { readFileSync } from "node:fs";
import { elementClassOf, EXHIBIT_NAMES, EXHIBITS, PRESENTATION_ATTRIBUTES, PROSE_NAMES, tagOf } from "./registry.js";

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

function typeOf({ type, values }) {
  if (type === "keyword") return values.map((value) => JSON.stringify(value)).join(" | ");
  return { flag: "boolean", integer: "number", factor: "number", step: "number | string" }[type] ?? "string";
}

/** Throws unless `documented` has exactly the attributes of `table`. */
function attributesOf(tagName, table, documented) {
  const descriptions = new Map(documented.map(({ name, description }) => [name, description]));
  const names = new Set([...Object.keys(table), ...descriptions.keys()]);
  const unmatched = [...names].filter((name) => !(name in table && descriptions.has(name)));
  if (unmatched.length > 0)
    throw new Error(`docs/embedding.md and the attribute table of <${tagName}> differ in: ${unmatched.join(", ")}`);
  return documented.map((entry) => ({
    ...entry,
    type: { text: typeOf(table[entry.name]) },
    default: table[entry.name].default,
  }));
}

const elementOf = (name) => ({
  kind: "class",
  customElement: true,
  name: elementClassOf(name),
  tagName: tagOf(name),
  superclass: { name: "HTMLElement", package: "global:" },
});

export function manifest(reference = readFileSync("docs/embedding.md", "utf8")) {
  const sections = reference.split(/^## /m);
  const isElement = (section) => section.startsWith("`<cubelab-");
  const common = tablesOf(sections.filter((section) => !isElement(section)).join("\n"));
  const declarations = EXHIBIT_NAMES.map((exhibit) => {
    const tagName = tagOf(exhibit);
    const own = tablesOf(sections.find((section) => section.startsWith(`\`<${tagName}>`)) ?? "");
    // An element's own entry replaces a common one of the same name.
    const all = (heading) => [
      ...new Map([...(common[heading] ?? []), ...(own[heading] ?? [])].map((entry) => [entry.name, entry])).values(),
    ];
    return {
      ...elementOf(exhibit),
      attributes: attributesOf(
        tagName,
        { ...PRESENTATION_ATTRIBUTES, ...EXHIBITS[exhibit].attributes },
        all("Attribute"),
      ),
      members: all("Member").map(member),
      events: all("Event").map((event) => ({
        ...event,
        type: { text: event.name === "error" ? "CustomEvent<{ message: string }>" : "Event" },
      })),
      cssProperties: all("Custom property"),
      cssParts: all("Part"),
    };
  });
  for (const name of PROSE_NAMES) {
    const own = tablesOf(sections.find((section) => section.startsWith(`\`<${tagOf(name)}>`)) ?? "");
    declarations.push({ ...elementOf(name), attributes: own.Attribute ?? [] });
  }
  const exports = declarations.map(({ name, tagName }) => ({
    kind: "custom-element-definition",
    name: tagName,
    declaration: { name, module: MODULE },
  }));
  return { schemaVersion: "2.1.0", modules: [{ kind: "javascript-module", path: MODULE, declarations, exports }] };
}
