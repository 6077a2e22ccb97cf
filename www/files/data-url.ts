// Files inside links and exported pages. They are read here, since a strict policy lets nobody fetch them.

/** The gzipped file, under its name. */
export async function toDataUrl(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  let binary = "";
  for (let at = 0; at < packed.length; at += 2 ** 13)
    binary += String.fromCharCode(...packed.subarray(at, at + 2 ** 13));
  return `data:application/gzip;name=${encodeURIComponent(name)};base64,${btoa(binary)}`;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  // A query string that was written by hand turns each + into a space.
  const binary = atob(text.replaceAll(" ", "+"));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** For a module that the build has put inside a script. */
export function unpack(base64: string): Response {
  return new Response(new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("gzip")));
}
