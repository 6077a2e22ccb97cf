/** Paints CSS colours of any kind over one another, and returns the red, green, blue and alpha that result. */
export function blend(...colours: string[]): Uint8ClampedArray {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  for (const colour of colours) {
    if (context) context.fillStyle = colour;
    context?.fillRect(0, 0, 1, 1);
  }
  return context?.getImageData(0, 0, 1, 1).data ?? new Uint8ClampedArray();
}
