// The script that pages load. It holds only the elements' shells; each fetches its exhibit when needed.
import { ExpogoElement } from "./elements/expogo";
import { NanobotsElement } from "./elements/nanobots";
import { TilesElement } from "./elements/tiles";

const elements = {
  "cubelab-expogo": ExpogoElement,
  "cubelab-tiles": TilesElement,
  "cubelab-nanobots": NanobotsElement,
};

// A server that renders the page has no registry.
if (typeof customElements !== "undefined") {
  for (const [name, element] of Object.entries(elements))
    if (!customElements.get(name)) customElements.define(name, element);
}
