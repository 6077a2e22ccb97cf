// The script that pages load. It holds only the elements' shells; each fetches its exhibit when needed.
import { ExpogoElement } from "./elements/expogo";
import { NanobotsElement } from "./elements/nanobots";
import { TilesElement } from "./elements/tiles";

const elements = {
  "cubelab-expogo": ExpogoElement,
  "cubelab-tiles": TilesElement,
  "cubelab-nanobots": NanobotsElement,
};

for (const [name, element] of Object.entries(elements)) {
  if (!customElements.get(name)) customElements.define(name, element);
}
