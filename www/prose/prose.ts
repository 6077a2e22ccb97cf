// The part that the loader imports for the elements in the prose. Each function runs one until `signal` is aborted.
export { story } from "./story";
export { term } from "./term";
export { value } from "./value";
