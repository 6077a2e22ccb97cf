// The types that every drawing module exports. They are the same in each, so any one can supply them.
export type { Camera, Canvas, Label, Picture, Renderer } from "#expogo";
