export interface Placement {
  left: number;
  top: number;
  /** The size as laid out, in CSS pixels. */
  width: number;
  height: number;
  /** How much a transform enlarges it, as in a slide show or a preview. */
  scale: number;
}

export function placementOf(element: HTMLElement): Placement {
  const { left, top, width, height } = element.getBoundingClientRect();
  // `offsetWidth` is rounded, so a difference of up to a pixel does not mean a transform.
  const scale = Math.abs(width - element.offsetWidth) > 1 && width > 0 ? width / element.offsetWidth : 1;
  return { left, top, width: width / scale, height: height / scale, scale };
}
