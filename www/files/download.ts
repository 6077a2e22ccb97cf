import { TransientError } from "../support/errors";
import { explainCspViolation } from "../support/csp";
import type { AttachedFile } from "./attached-file";
import { fromBase64 } from "./data-url";

const localFiles = new Map<string, WeakRef<AttachedFile>>();
const cleanup = new FinalizationRegistry<string>((url) => localFiles.delete(url));
let localUrlCount = 0;

/** A URL from which `download` gives `file` for as long as anyone keeps it. It costs no copy and no request. */
export function localUrlOf(file: AttachedFile): string {
  const url = `blob:cubelab/${localUrlCount++};name=${encodeURIComponent(file.name)}`;
  localFiles.set(url, new WeakRef(file));
  cleanup.register(file, url);
  return url;
}

/** Fetches `url`, or throws a message that says why it could not. */
export async function download(url: string, signal?: AbortSignal): Promise<Response> {
  const own = localFiles.get(url)?.deref()?.bytes ?? decode(url);
  if (own) return new Response(own);
  let response: Response;
  try {
    response = await fetch(url, { signal });
  } catch (cause) {
    signal?.throwIfAborted();
    const policy =
      URL.canParse(url, document.baseURI) && (await explainCspViolation(new URL(url, document.baseURI).href));
    const reason = policy || "the network failed, or the server does not allow cross-origin requests";
    throw new TransientError(`${url} could not be downloaded: ${reason}`, { cause });
  }
  if (!response.ok) throw new TransientError(`${url} could not be downloaded: the server answered ${response.status}`);
  return response;
}

function decode(url: string): Uint8Array<ArrayBuffer> | undefined {
  const [opening] = /^data:[^,]*;base64,/.exec(url) ?? [];
  try {
    return opening ? fromBase64(decodeURIComponent(url.slice(opening.length))) : undefined;
  } catch (cause) {
    throw new Error(`${fileNameOf(url)}: the data in its URL is cut short or damaged`, { cause });
  }
}

/** What to call the file at `url`. A data URL may carry its name, as Share writes them. */
export function fileNameOf(url: string): string {
  const name = /^(data|blob):/.test(url)
    ? /^[^,]*;name=([^;,]+)/.exec(url)?.[1]
    : url.split(/[?#]/, 1)[0]?.split("/").at(-1);
  try {
    return decodeURIComponent(name || "Untitled");
  } catch {
    return name ?? url;
  }
}
