// The types that every drawing module exports. They are the same in each, so any one can supply them.
export type { Camera, Canvas, Detail, Label, Picture, Renderer } from "#expogo";
