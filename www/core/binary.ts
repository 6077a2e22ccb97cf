import { nodeModule } from "./node";

/** Reads a WebAssembly file that lies beside the library. */
export async function readBinary(url: URL): Promise<Response> {
  if (url.protocol === "file:") return new Response(await nodeModule("fs/promises").readFile(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} could not be downloaded: the server answered ${response.status}`);
  return response;
}
