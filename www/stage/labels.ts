import type { Label } from "../wasm/bindings";

const FONT = "system-ui, sans-serif";

/** Draws a picture's text. The browser's own text stays sharp at any size and adds nothing to the download. */
export function drawLabels(context: CanvasRenderingContext2D, labels: Label[]): void {
  const badges: { x: number; y: number; length: number }[] = [];
  context.textAlign = "center";
  for (const label of labels) {
    const weight = (label.badge ?? label.width) ? 700 : 500;
    context.font = `${weight} ${label.size}px ${FONT}`;
    const { width } = context.measureText(label.text);
    const size = label.size * Math.min(1, (label.width ?? width) / width);
    context.font = `${weight} ${size}px ${FONT}`;
    if (label.badge) {
      const height = size * 1.7;
      const length = Math.max(height, width + size);
      // Where badges would pile up, only the first is drawn.
      const isCovered = badges.some(
        (other) =>
          Math.abs(other.x - label.x) < (other.length + length) / 2 - 2 && Math.abs(other.y - label.y) < height - 2,
      );
      if (isCovered) continue;
      badges.push({ x: label.x, y: label.y, length });
      context.fillStyle = label.badge;
      context.beginPath();
      context.roundRect(label.x - length / 2, label.y - height / 2, length, height, height / 2);
      context.fill();
    }
    context.fillStyle = label.colour;
    // Digits and capitals stand about 0.72 em tall.
    context.fillText(label.text, label.x, label.y + size * 0.36);
  }
}
