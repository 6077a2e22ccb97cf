// What the panel's tabs show. The first picture does not wait for it.
export { default as styles } from "../../../../assets/styles/nanobots-panel.css";
export { botsPanel } from "./bots";
export { energyPanel } from "./energy";
export { filesPanel } from "./files";
export { jumpsPanel } from "./jumps";
export { planPanel } from "./plan";
export { viewPanel } from "./view";
