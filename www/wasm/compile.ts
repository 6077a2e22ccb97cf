import { messageOf } from "../support/errors";
import { once } from "../support/once";
import { explainCspViolation, watchCspViolations } from "../support/csp";

/** What scripts/lib/plugins.js provides for a `.wasm` import. */
export type Binary = () => Promise<Response>;

export function compiler(binary: Binary): () => Promise<WebAssembly.Module> {
  return once(async () => {
    watchCspViolations();
    // Compiling from bytes works whatever MIME type the host gives the file.
    const bytes = await (await binary()).arrayBuffer();
    try {
      return await WebAssembly.compile(bytes);
    } catch (cause) {
      throw new Error((await explainCspViolation("wasm-eval")) ?? `its WebAssembly was refused (${messageOf(cause)})`, {
        cause,
      });
    }
  });
}
