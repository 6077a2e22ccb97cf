// The one list of exhibits. The elements, the iframe page, the site, the build and the linter all follow it.
import { EXPOGO_ATTRIBUTES } from "./expogo";
import { NANOBOTS_ATTRIBUTES } from "./nanobots";
import { TILES_ATTRIBUTES } from "./tiles";

/**
 * A name also names www/NAME/exhibit.ts, www/elements/NAME.ts and a WebAssembly module. `title` is the default `alt`,
 * and `solos` are the values of `only`.
 */
export const EXHIBITS = {
  expogo: { title: "Expogo: a path of doubling jumps", attributes: EXPOGO_ATTRIBUTES, solos: ["plane", "bits"] },
  tiles: {
    title: "Tiles: a game like 2048",
    attributes: TILES_ATTRIBUTES,
    solos: ["board", "total", "coins", "chart"],
  },
  nanobots: {
    title: "Nanobots: a model built voxel by voxel",
    attributes: NANOBOTS_ATTRIBUTES,
    solos: ["model", "layer"],
  },
} as const;

/** The elements that tie a page's prose to its figures. Their code is in www/prose. */
export const PROSE_NAMES = ["value", "term", "story"] as const;

export type ProseName = (typeof PROSE_NAMES)[number];
export type Solo = (typeof EXHIBITS)[ExhibitName]["solos"][number];
export type ExhibitName = keyof typeof EXHIBITS;

export const EXHIBIT_NAMES = Object.keys(EXHIBITS) as ExhibitName[];

export function tagOf(name: ExhibitName | ProseName): string {
  return `cubelab-${name}`;
}

/** `figure` must be one of Cubelab's elements. */
export function exhibitNameOf(figure: Element): ExhibitName {
  return figure.localName.replace("cubelab-", "") as ExhibitName;
}

/** Matches any of Cubelab's elements. */
export const FIGURE_SELECTOR = EXHIBIT_NAMES.map(tagOf).join();
