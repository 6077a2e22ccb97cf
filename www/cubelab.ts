// The loader: the script that pages include. It defines the elements, and each fetches its code when needed.
import { EXHIBIT_NAMES, PROSE_NAMES, tagOf, type ExhibitName } from "./attributes/registry";
import { ExpogoElement } from "./elements/expogo";
import { NanobotsElement } from "./elements/nanobots";
import { proseElement } from "./elements/prose";
import { TilesElement } from "./elements/tiles";
import { isSupported, textElement } from "./elements/unsupported";

const ELEMENTS: Record<ExhibitName, CustomElementConstructor> = {
  expogo: ExpogoElement,
  tiles: TilesElement,
  nanobots: NanobotsElement,
};

function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}

// `customElements` does not exist during server-side rendering.
if (typeof customElements !== "undefined") {
  for (const name of EXHIBIT_NAMES) define(tagOf(name), isSupported() ? ELEMENTS[name] : textElement(name));
  if (isSupported()) for (const name of PROSE_NAMES) define(tagOf(name), proseElement(name));
}
