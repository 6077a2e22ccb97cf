import { maxFileBytes } from "#core";
import { describe } from "./errors";

type Stream = ReadableStream<Uint8Array<ArrayBuffer>>;

const GZIP_SIGNATURE = [0x1f, 0x8b, 0x08];

export function startsWith(bytes: Uint8Array, signature: number[]): boolean {
  return signature.every((byte, index) => bytes[index] === byte);
}

export function refuseIfTooLarge(size: number): void {
  if (size > maxFileBytes()) throw new RangeError(`larger than the limit of ${maxFileBytes() / 2 ** 20} MiB`);
}

/** Stops at the size limit, so that an endless download or a tiny gzip of gigabytes is refused quickly. */
async function readCapped(stream: Stream): Promise<Uint8Array<ArrayBuffer>> {
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, controller) {
      size += part.length;
      refuseIfTooLarge(size);
      controller.enqueue(part);
    },
  });
  try {
    return new Uint8Array(await new Response(stream.pipeThrough(meter)).arrayBuffer());
  } finally {
    // A Response reports every failure as one of the network.
    refuseIfTooLarge(size);
  }
}

/** The bytes of the file called `name`, unpacked if it is gzipped. */
export async function readBytes(name: string, source: Blob | Stream): Promise<Uint8Array<ArrayBuffer>> {
  let isPacked = false;
  try {
    if (source instanceof Blob) refuseIfTooLarge(source.size);
    const bytes = await readCapped(source instanceof Blob ? source.stream() : source);
    isPacked = startsWith(bytes, GZIP_SIGNATURE);
    return isPacked ? await readCapped(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))) : bytes;
  } catch (cause) {
    const trouble = isPacked ? "the gzip data is truncated or damaged" : `could not be read (${describe(cause)})`;
    throw new Error(`${name}: ${cause instanceof RangeError ? cause.message : trouble}`, { cause });
  }
}
