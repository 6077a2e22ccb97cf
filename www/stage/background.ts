export type Rgb = [number, number, number];

let last: { key: string; rgb: Rgb } | undefined;

/** The colour behind a picture. exhibit.css puts the theme's in the top border, and the author's in the left. */
export function backgroundOf(canvas: HTMLCanvasElement): Rgb {
  const { borderTopColor, borderLeftColor } = getComputedStyle(canvas);
  const key = borderTopColor + borderLeftColor;
  if (last?.key === key) return last.rgb;
  // Painting a pixel converts any CSS colour to RGB, and blends a translucent one over the theme's.
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  for (const colour of ["#fff", borderTopColor, borderLeftColor]) {
    if (context) context.fillStyle = colour;
    context?.fillRect(0, 0, 1, 1);
  }
  const [red = 255, green = 255, blue = 255] = context?.getImageData(0, 0, 1, 1).data ?? [];
  return (last = { key, rgb: [red, green, blue] }).rgb;
}
