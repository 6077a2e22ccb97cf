// What every exhibit's module has in common. Any of them would do for the types.
export type { Camera, Canvas, Label, Picture, Renderer } from "#expogo";
