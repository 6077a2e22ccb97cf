import { blend } from "../support/colour";

export type Rgb = [number, number, number];

let last: { key: string; rgb: Rgb } | undefined;

/** The colour behind a picture. exhibit.css puts the theme's in the top border, and the author's in the left. */
export function backgroundOf(canvas: HTMLCanvasElement): Rgb {
  const { borderTopColor, borderLeftColor } = getComputedStyle(canvas);
  const key = borderTopColor + borderLeftColor;
  if (last?.key === key) return last.rgb;
  const [red = 255, green = 255, blue = 255] = blend("#fff", borderTopColor, borderLeftColor);
  return (last = { key, rgb: [red, green, blue] }).rgb;
}
