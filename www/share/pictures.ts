// Captures a figure as a PNG or as the frames of an animation.
import { placementOf } from "../stage/placement";
import type { Stage } from "../stage/stage";
import { yieldToBrowser } from "../support/pacing";
import type { Shareable } from "./shareable";

const STILL_SCALE = 2;
const [MIN_CLIP_S, MAX_CLIP_S] = [1, 8];
/** The last frame stays this long, so that a loop shows its result. */
const LAST_FRAME_S = 1;

/** Encodes frames from one canvas, which is redrawn after each `add`. */
export interface Encoder {
  add: (seconds: number) => void | Promise<void>;
  finish: () => Blob | Promise<Blob>;
  cancel?: () => void;
}

export interface Format {
  framesPerSecond: number;
  longestSide: number;
  open: (frame: HTMLCanvasElement) => Encoder | Promise<Encoder>;
}

/** Draws the stages on one canvas, arranged as on the page. Its sides are even, as video needs. */
function compositor(
  stages: Stage[],
  longestSide: number,
  isAnimation: boolean,
): { frame: HTMLCanvasElement; capture: (now: number) => void } {
  const boxes = stages.map(({ canvas }) => {
    const { left, top, width, height, scale } = placementOf(canvas);
    return new DOMRect(left / scale, top / scale, width, height);
  });
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const size = [Math.max(...boxes.map((box) => box.right)) - left, Math.max(...boxes.map((box) => box.bottom)) - top];
  const scale = Math.min(STILL_SCALE, longestSide / Math.max(...size));
  const [width, height] = size.map((side) => 2 * Math.max(1, Math.floor((side * scale) / 2)));
  const frame = Object.assign(document.createElement("canvas"), { width, height });
  const context = frame.getContext("2d", { alpha: false, willReadFrequently: true });
  const capture = (now: number): void => {
    for (const [index, box] of boxes.entries()) {
      const picture = stages[index]?.drawNow(now, scale, isAnimation);
      if (picture)
        context?.drawImage(picture, Math.round((box.left - left) * scale), Math.round((box.top - top) * scale));
    }
  };
  return { frame, capture };
}

/** For a figure that has no stage on show: renders its HTML through an SVG image. */
async function rasteriseCard(card: HTMLElement): Promise<HTMLCanvasElement> {
  const { width, height } = placementOf(card);
  const copy = card.cloneNode(true) as HTMLElement;
  const rules = (card.getRootNode() as ShadowRoot).adoptedStyleSheets.flatMap((sheet) => [...sheet.cssRules]);
  for (const field of copy.querySelectorAll("input")) field.setAttribute("value", field.value);
  // A copy of a canvas is blank.
  const maps = card.querySelectorAll("canvas");
  for (const [index, blank] of copy.querySelectorAll("canvas").entries())
    blank.replaceWith(Object.assign(new Image(), { className: blank.className, src: maps[index]?.toDataURL() }));
  copy.dataset.hidden = `${card.dataset.hidden ?? ""} toolbar share fullscreen`;
  const inherited = getComputedStyle(card);
  for (const name of ["color-scheme", "--background", "--panel", "--ink", "--muted", "--line", "--accent"])
    copy.style.setProperty(name, inherited.getPropertyValue(name));
  const xml = (node: Node): string => new XMLSerializer().serializeToString(node);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
      <style>${xml(new Text(rules.map((rule) => rule.cssText).join("")))} * { scrollbar-width: none }</style>
      <foreignObject width="100%" height="100%">${xml(copy)}</foreignObject></svg>`,
  )}`;
  await image.decode().catch((cause: unknown) => {
    throw new Error("the picture could not be made; a Content-Security-Policy must allow img-src data:", { cause });
  });
  const frame = Object.assign(document.createElement("canvas"), {
    width: width * STILL_SCALE,
    height: height * STILL_SCALE,
  });
  frame.getContext("2d")?.drawImage(image, 0, 0, frame.width, frame.height);
  return frame;
}

/** Runs `capture` with the figure in another theme. */
export async function inTheme(card: HTMLElement, theme: string, capture: () => Promise<Blob>): Promise<Blob> {
  const before = card.dataset.theme;
  card.dataset.theme = theme;
  try {
    return await capture();
  } finally {
    card.dataset.theme = before;
  }
}

export async function still({ shownStages, card }: Shareable): Promise<Blob> {
  const { frame, capture } =
    shownStages.length > 0 ? compositor(shownStages, Infinity, false) : { frame: await rasteriseCard(card) };
  capture?.(performance.now());
  const png = await new Promise<Blob | null>((resolve) => frame.toBlob(resolve));
  if (!png) throw new Error("the picture is too large for this browser");
  return png;
}

/** The whole timeline, sped up if it is long. Frame times are computed, so a slow machine drops no frames. */
export function animation(
  exhibit: Shareable,
  { framesPerSecond, longestSide, open }: Format,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Blob> {
  return exhibit.record(async ({ seconds, seek }) => {
    const count = Math.round(Math.max(MIN_CLIP_S, Math.min(MAX_CLIP_S, seconds)) * framesPerSecond);
    const { frame, capture } = compositor(exhibit.shownStages, longestSide, true);
    const encoder = await open(frame);
    const start = performance.now();
    try {
      for (let index = 0; index <= count; index++) {
        seek(index / count);
        const now = start + (1000 * index) / framesPerSecond;
        capture(now);
        // Let any animation that the last step started finish.
        if (index === count) capture(now + 1000 * LAST_FRAME_S);
        await encoder.add(index === count ? LAST_FRAME_S : 1 / framesPerSecond);
        onProgress(index / count);
        await yieldToBrowser(signal);
      }
      return await encoder.finish();
    } catch (error) {
      encoder.cancel?.();
      throw error;
    }
  });
}
