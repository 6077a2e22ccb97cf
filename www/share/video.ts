import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from "mediabunny";
import type { Format } from "./pictures";

export const format: Format = {
  framesPerSecond: 30,
  longestSide: 1280,
  open: async (frame) => {
    // H.264 plays almost anywhere, but not every browser can encode it.
    const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], {
      width: frame.width,
      height: frame.height,
    });
    if (!codec) throw new Error("this browser has no video encoder; save a GIF instead");
    const container = codec === "avc" ? new Mp4OutputFormat() : new WebMOutputFormat();
    const output = new Output({ format: container, target: new BufferTarget() });
    const source = new CanvasSource(frame, { codec, quality: new Quality("high") });
    output.addVideoTrack(source, { frameRate: format.framesPerSecond });
    await output.start();
    let frames = 0;
    return {
      // Players cut a long last frame short, so it is repeated.
      add: async (seconds) => {
        const rate = format.framesPerSecond;
        for (const end = frames + Math.round(seconds * rate); frames < end; frames++)
          await source.add(frames / rate, 1 / rate);
      },
      finish: async () => {
        await output.finalize();
        return new Blob([output.target.buffer ?? ""], { type: container.mimeType });
      },
      cancel: () => void output.cancel(),
    };
  },
};
