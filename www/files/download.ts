import { messageOf, MissingFileError, TransientError } from "../support/errors";
import { explainCspViolation } from "../support/csp";
import { randomId } from "../support/ids";
import { parseUrl } from "../support/url";
import type { AttachedFile } from "./attached-file";
import { savedEntryOf, savedIdOf, savedUrl } from "./saved-url";

const localFiles = new Map<string, WeakRef<AttachedFile>>();
const cleanup = new FinalizationRegistry<string>((key) => {
  // A newer version may have taken the key.
  if (!localFiles.get(key)?.deref()) localFiles.delete(key);
});
let localUrlCount = 0;

/** For the id of each saved file that was opened in this page, the version on the disk that it was read from. */
export const diskFiles = new Map<string, File>();

function register(key: string, file: AttachedFile): void {
  localFiles.set(key, new WeakRef(file));
  cleanup.register(file, key);
}

/** A URL that `download` resolves to `file`, without a copy or a request, for as long as something references `file`. */
export function localUrlOf(file: AttachedFile): string {
  const url = `blob:cubelab/${localUrlCount++};name=${encodeURIComponent(file.name)}`;
  register(url, file);
  return url;
}

/** Gives the reader's file a `saved:` URL. That works at once in this page, and after `saveFiles` in any other. */
export function withSavedUrl({ name, bytes }: AttachedFile, onDisk?: File): AttachedFile & { url: string } {
  const id = randomId();
  const file = { name, bytes, url: savedUrl(id, name) };
  register(id, file);
  if (onDisk) diskFiles.set(id, onDisk);
  return file;
}

/** Stores files from `withSavedUrl`. Returns a warning for the reader if any could not be kept. */
export async function saveFiles(files: AttachedFile[]): Promise<string | undefined> {
  return (await import("./saved-files")).writeSaved(files);
}

/** Like `saveFiles`, for a new version of a file under its old URL. */
export async function replaceSaved(file: AttachedFile): Promise<string | undefined> {
  const id = savedIdOf(file.url) ?? "";
  register(id, file);
  const warning = await saveFiles([file]);
  // From now on it is read from the store, where another tab may replace it.
  if (!warning && localFiles.get(id)?.deref() === file) localFiles.delete(id);
  return warning;
}

/** Fetches `url`, or throws a message that says why it could not. */
export async function download(url: string, signal?: AbortSignal): Promise<Response> {
  const local = localFiles.get(url)?.deref()?.bytes ?? (await readSavedUrl(url)) ?? (await readDataUrl(url));
  if (local) return new Response(local);
  let response: Response;
  try {
    response = await fetch(url, { signal });
  } catch (cause) {
    signal?.throwIfAborted();
    const address = parseUrl(url)?.href;
    const reason =
      (address && (await explainCspViolation(address))) ??
      "the network failed, or the server does not allow cross-origin requests";
    throw new TransientError(`${url} could not be downloaded: ${reason}`, { cause });
  }
  if (!response.ok) throw new TransientError(`${url} could not be downloaded: the server answered ${response.status}`);
  return response;
}

/** Returns `undefined` unless `url` is a `saved:` one. */
async function readSavedUrl(url: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const [id, entry] = [savedIdOf(url), savedEntryOf(url)];
  if (!id) return undefined;
  const bytes = localFiles.get(id)?.deref()?.bytes ?? (await (await import("./saved-files")).readSaved(id));
  if (!bytes) throw new MissingFileError(`${fileNameOf(url)} is not kept in this browser. Open it again.`);
  if (entry === undefined) return bytes;
  return (await import("./zip")).unzipEntry(bytes, entry).catch((cause: unknown) => {
    throw new Error(`${fileNameOf(url)}: ${messageOf(cause)}`, { cause });
  });
}

/** Returns `undefined` unless `url` is a base64 data URL. */
async function readDataUrl(url: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const [header] = /^data:[^,]*;base64,/.exec(url) ?? [];
  if (!header) return undefined;
  const { decodeData } = await import("./data-url");
  try {
    return decodeData(url.slice(header.length));
  } catch (cause) {
    throw new Error(`${fileNameOf(url)}: the data in its URL is cut short or damaged`, { cause });
  }
}

/** The name of the file at `url`. The data URLs that Share writes have it in a `name` parameter. */
export function fileNameOf(url: string): string {
  const name = /^(data|blob|saved):/.test(url)
    ? /^[^,]*;name=([^;,]+)/.exec(url)?.[1]
    : url.split(/[?#]/, 1)[0]?.split("/").at(-1);
  try {
    return decodeURIComponent(name || "Untitled");
  } catch {
    return name ?? url;
  }
}
