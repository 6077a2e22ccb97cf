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
