// The registry of exhibits and the attribute tables, for the build and the linter.
import { importTypeScript } from "./import-typescript.js";

export const { EXHIBITS, EXHIBIT_NAMES, PRESENTATION_ATTRIBUTES, PROSE_NAMES, tagOf } = await importTypeScript(
  "www/attributes/registry.ts",
  "www/attributes/presentation.ts",
);

/** The class that www/elements/NAME.ts exports. */
export const elementClassOf = (name) => `${name[0].toUpperCase()}${name.slice(1)}Element`;
