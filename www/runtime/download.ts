/** Fetches `url`, or throws a message that says why it could not. */
export async function download(url: string, signal?: AbortSignal): Promise<Response> {
  let response: Response;
  try {
    response = await fetch(url, { signal });
  } catch (cause) {
    signal?.throwIfAborted();
    const reason = "the network failed, or the server does not allow cross-origin requests";
    throw new Error(`${url} could not be downloaded: ${reason}`, { cause });
  }
  if (!response.ok) throw new Error(`${url} could not be downloaded: the server answered ${response.status}`);
  return response;
}

/** What to call the file at `url`. A data URL may carry its name, as Share writes them. */
export function fileNameOf(url: string): string {
  const name = /^(data|blob):/.test(url) ? /^[^,]*;name=([^;,]+)/.exec(url)?.[1] : /([^/?#]*)([?#]|$)/.exec(url)?.[1];
  try {
    return decodeURIComponent(name || "Untitled");
  } catch {
    return name ?? url;
  }
}
