import { module } from "../nanobots/module";

export const loadCore = module.load;
