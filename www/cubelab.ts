// The loader: the script that pages include. It defines the elements, and each fetches its exhibit when needed.
import { EXHIBIT_NAMES, tagOf, type ExhibitName } from "./attributes/registry";
import { ExpogoElement } from "./elements/expogo";
import { NanobotsElement } from "./elements/nanobots";
import { TilesElement } from "./elements/tiles";

const ELEMENTS: Record<ExhibitName, CustomElementConstructor> = {
  expogo: ExpogoElement,
  tiles: TilesElement,
  nanobots: NanobotsElement,
};

// `customElements` does not exist during server-side rendering.
if (typeof customElements !== "undefined") {
  for (const name of EXHIBIT_NAMES)
    if (!customElements.get(tagOf(name))) customElements.define(tagOf(name), ELEMENTS[name]);
}
