// Gets files from the network or the reader, and sorts them into the parts of a run.
import { galleryEntries, galleryModel, isTrace, maxFileBytes, vetModel } from "#core";
import { download } from "../runtime/download";
import { blaming, describe } from "../runtime/errors";

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
  /** Set for a model that the gallery made. */
  isGenerated?: boolean;
}

export interface Inputs {
  source?: NamedFile;
  target?: NamedFile;
  /** Without one, a planner makes it. */
  trace?: NamedFile;
}

const GZIP_SIGNATURE = [0x1f, 0x8b, 0x08];

/** Stops at the size limit, so that an endless download or a tiny gzip of gigabytes is refused quickly. */
async function readCapped(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<Uint8Array<ArrayBuffer>> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const reader = stream.getReader();
  for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > maxFileBytes()) {
      await reader.cancel();
      throw new RangeError(`larger than the limit of ${maxFileBytes() / 2 ** 20} MiB`);
    }
    parts.push(part.value);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

async function read(name: string, stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<NamedFile> {
  let isUnpacking = false;
  try {
    const bytes = await readCapped(stream);
    isUnpacking = GZIP_SIGNATURE.every((byte, index) => bytes[index] === byte);
    if (!isUnpacking) return { name, bytes };
    return { name, bytes: await readCapped(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))) };
  } catch (cause) {
    if (cause instanceof DOMException && cause.name === "AbortError") throw cause;
    const trouble = isUnpacking ? "the gzip data is truncated or damaged" : `could not be read (${describe(cause)})`;
    throw new Error(`${name}: ${cause instanceof RangeError ? cause.message : trouble}`, { cause });
  }
}

export function readPicked(file: File): Promise<NamedFile> {
  return read(file.name, file.stream());
}

export async function fetchFile(url: string, signal: AbortSignal): Promise<NamedFile> {
  const response = await download(url, signal);
  const name = /^(data|blob):/.test(url)
    ? "The file"
    : (url
        .replace(/[?#].*/, "")
        .split("/")
        .at(-1) ?? url);
  return read(name, response.body ?? new Blob().stream());
}

/** A gallery model by its name, or else a file by its URL. */
export async function fetchModel(reference: string, signal: AbortSignal): Promise<NamedFile> {
  const bytes = galleryModel(reference);
  if (bytes) return { name: reference.trim().toLowerCase(), bytes, isGenerated: true };
  try {
    return vetted(await fetchFile(reference, signal));
  } catch (cause) {
    if (signal.aborted || /[./:]/.test(reference)) throw cause;
    const names = galleryEntries().map((entry) => entry.name);
    throw new Error(`"${reference}" is neither a model's URL nor in the gallery: ${names.join(", ")}`, { cause });
  }
}

function vetted(model: NamedFile): NamedFile {
  blaming(model.name, () => vetModel(model.bytes));
  return model;
}

/** `FR001` for `FR001_src.mdl`, `FR001_tgt.mdl` and `FR001.nbt.gz`. */
export function problemName(file: NamedFile): string {
  return file.name.replace(/(_src|_tgt)?(\.(mdl|nbt))?(\.gz)?$/i, "");
}

function roleOf({ name, bytes }: NamedFile): keyof Inputs {
  const isNamed = /\.(mdl|nbt)(\.gz)?$/i.test(name);
  if (isNamed ? /\.nbt/i.test(name) : isTrace(bytes)) return "trace";
  return /_src\b/i.test(name) ? "source" : "target";
}

/** A trace joins the models that are open. A model keeps only the open files of the same problem. */
export function combine(open: Inputs, files: NamedFile[]): Inputs {
  const added: Inputs = {};
  for (const file of files) {
    const role = roleOf(file);
    const rival = added[role];
    if (rival) throw new Error(`${rival.name} and ${file.name} would both be the ${role}; open one problem at a time`);
    added[role] = role === "trace" ? file : vetted(file);
  }
  const model = added.target ?? added.source;
  if (!model) return { ...open, ...added };
  const kept = Object.entries(open).filter(([, file]: [string, NamedFile | undefined]) => {
    return file && problemName(file) === problemName(model);
  });
  return { ...Object.fromEntries(kept), ...added };
}
