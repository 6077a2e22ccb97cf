import { Mishap } from "../support/errors";
import { policyFault } from "../support/policy";
import type { Attached } from "./attached";
import { fromBase64 } from "./data-url";

const held = new Map<string, WeakRef<Attached>>();
const forgotten = new FinalizationRegistry<string>((url) => held.delete(url));
let holds = 0;

/** A URL from which `download` gives `file` for as long as anyone keeps it. It costs no copy and no request. */
export function hold(file: Attached): string {
  const url = `blob:cubelab/${holds++};name=${encodeURIComponent(file.name)}`;
  held.set(url, new WeakRef(file));
  forgotten.register(file, url);
  return url;
}

/** Fetches `url`, or throws a message that says why it could not. */
export async function download(url: string, signal?: AbortSignal): Promise<Response> {
  const own = held.get(url)?.deref()?.bytes ?? decode(url);
  if (own) return new Response(own);
  let response: Response;
  try {
    response = await fetch(url, { signal });
  } catch (cause) {
    signal?.throwIfAborted();
    const policy = URL.canParse(url, document.baseURI) && (await policyFault(new URL(url, document.baseURI).href));
    const reason = policy || "the network failed, or the server does not allow cross-origin requests";
    throw new Mishap(`${url} could not be downloaded: ${reason}`, { cause });
  }
  if (!response.ok) throw new Mishap(`${url} could not be downloaded: the server answered ${response.status}`);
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
