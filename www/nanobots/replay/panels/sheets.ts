// What the panel's tabs show. The first picture does not wait for it.
export { botsPanel } from "./bots";
export { energyPanel } from "./energy";
export { filesPanel } from "./files";
export { jumpsPanel } from "./jumps";
export { layersPanel } from "./layers";
export { planPanel } from "./plan";
