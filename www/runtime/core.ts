import init from "#core";
import corePath from "#core.wasm";
import { download } from "./download";

let loading: Promise<WebAssembly.Module> | undefined;

/** Makes the bindings in `#core` usable, and gives the compiled module for workers to share. */
export function loadCore(): Promise<WebAssembly.Module> {
  loading ??= compile().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function compile(): Promise<WebAssembly.Module> {
  // Compiling from bytes works whatever MIME type the host gives the file.
  const response = await download(new URL(corePath, import.meta.url).href);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  return module;
}
