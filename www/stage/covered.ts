import { placementOf } from "./placement";

export type Insets = [top: number, right: number, bottom: number, left: number];

/**
 * The margins of the canvas, in CSS pixels, that keep its subject clear of the `[data-overlay]` elements over it.
 * An element in a corner could be cleared on either side, so the margins that leave the most area are chosen.
 * Those that match `ignored` are not cleared.
 */
export function insetsOf(canvas: HTMLCanvasElement, ignored?: string): Insets {
  const { left, top, width, height, scale } = placementOf(canvas);
  let choices: Insets[] = [[0, 0, 0, 0]];
  for (const overlay of (canvas.getRootNode() as ParentNode).querySelectorAll("[data-overlay]")) {
    if (ignored && overlay.matches(ignored)) continue;
    const box = overlay.getBoundingClientRect();
    const reach: Insets = [
      (box.bottom - top) / scale,
      width - (box.left - left) / scale,
      height - (box.top - top) / scale,
      (box.right - left) / scale,
    ];
    if (box.width === 0 || box.height === 0 || Math.min(...reach) < 1) continue;
    const sides = [reach[0] < reach[2] ? 0 : 2, reach[1] < reach[3] ? 1 : 3] as const;
    choices = choices.flatMap((insets) =>
      sides.map((side) => {
        const wider: Insets = [...insets];
        wider[side] = Math.max(insets[side], reach[side]);
        return wider;
      }),
    );
  }
  const area = ([top, right, bottom, left]: Insets): number =>
    Math.max(0, width - left - right) * Math.max(0, height - top - bottom);
  return choices.reduce((best, insets) => (area(insets) > area(best) ? insets : best));
}
