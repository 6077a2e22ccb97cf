// `cubelab/core`: what the command does, for scripts in Node and in browsers. It needs no page.
export { bots } from "./bots";
export { expogo } from "./expogo";
export { tiles } from "./tiles";
