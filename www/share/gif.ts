import { applyPalette, GIFEncoder, quantize } from "gifenc";
import type { Format } from "./pictures";

/** The last entry of each palette stands for a pixel that has not changed. */
const UNCHANGED = 255;
const KEEP_LAST_FRAME = 1;

export const format: Format = {
  framesPerSecond: 20,
  longestSide: 640,
  open: (frame) => {
    const { width, height } = frame;
    const gif = GIFEncoder();
    let before: Uint32Array | undefined;
    return {
      add: (seconds) => {
        const { data } = frame.getContext("2d")?.getImageData(0, 0, width, height) ?? new ImageData(width, height);
        const pixels = new Uint32Array(data.buffer);
        const colours = quantize(data, UNCHANGED);
        const indices = applyPalette(data, colours);
        // Leaving out what has not changed keeps the file small, and the background from flickering.
        for (let at = 0; before && at < pixels.length; at++) if (pixels[at] === before[at]) indices[at] = UNCHANGED;
        const palette = Array.from({ length: UNCHANGED + 1 }, (_, index) => colours[index] ?? [0, 0, 0]);
        const transparency = {
          transparent: before !== undefined,
          transparentIndex: UNCHANGED,
          dispose: KEEP_LAST_FRAME,
        };
        gif.writeFrame(indices, width, height, { palette, delay: 1000 * seconds, ...transparency });
        before = pixels;
      },
      finish: () => {
        gif.finish();
        return new Blob([gif.bytes()], { type: "image/gif" });
      },
    };
  },
};
