export { runJob } from "../nanobots/module";
