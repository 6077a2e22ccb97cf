/** What scripts/lib/bundle.js gives for a `.wasm` import. */
export type Binary = () => Promise<Response>;

/** Remembers what `load` gives, but not a failure, so that the reader can try again. */
export function once<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

export function compiler(binary: Binary): () => Promise<WebAssembly.Module> {
  // Compiling from bytes works whatever MIME type the host gives the file.
  return once(async () => WebAssembly.compile(await (await binary()).arrayBuffer()));
}
