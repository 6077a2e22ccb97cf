// Files inside links and exported pages. They are decoded here, since a strict policy forbids fetching a data URL.
// The base64 library weighs 3 KB gzipped, so anything in a first picture imports this file on demand.
import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";

/** Gzips the file, and keeps its name in a `name` parameter. */
export async function toDataUrl(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  const gzipped = new Uint8Array(await new Response(stream).arrayBuffer());
  return `data:application/gzip;name=${encodeURIComponent(name)};base64,${toBase64(gzipped)}`;
}

/** Decodes what follows the comma of a base64 data URL. Throws if it is damaged. */
export function decodeData(data: string): Uint8Array<ArrayBuffer> {
  // A hand-written query string turns each + into a space, and the `base64` command breaks its output into lines.
  return fromBase64(
    decodeURIComponent(data)
      .replaceAll(" ", "+")
      .replace(/[\t\n\f\r]/g, ""),
  );
}

/** Unpacks a WebAssembly module that the build has gzipped and inlined in a script. */
export function unpack(base64: string): Response {
  return new Response(new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("gzip")));
}
