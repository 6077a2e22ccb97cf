// The package has no types of its own.
declare module "gifenc" {
  type Palette = number[][];

  interface Frame {
    palette: Palette;
    /** In milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function quantize(rgba: Uint8ClampedArray, maxColours: number): Palette;
  export function applyPalette(rgba: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame: (indices: Uint8Array, width: number, height: number, frame: Frame) => void;
    finish: () => void;
    bytes: () => Uint8Array<ArrayBuffer>;
  };
}
