import { once } from "../support/once";
import type { Renderer } from "./bindings";
import { compiler, type Binary } from "./compile";

export interface Bindings {
  /** Resolves to the instance's exports. */
  init: (options: { module_or_path: WebAssembly.Module }) => Promise<object>;
  Renderer: new (context: WebGL2RenderingContext) => Renderer;
  takePanic: () => string | undefined;
}

/** A WebAssembly module that draws on the main thread. All figures share one instance of it. */
export class PageModule {
  static readonly #loaded = new Set<PageModule>();
  readonly compile: () => Promise<WebAssembly.Module>;
  /** Makes the bindings usable. */
  readonly load: () => Promise<void>;
  readonly #bindings: Bindings;
  #drawing: { renderer: Renderer; context: WebGL2RenderingContext } | undefined;
  #resetStack: (() => void) | undefined;

  constructor(binary: Binary, bindings: Bindings) {
    this.#bindings = bindings;
    this.compile = compiler(binary);
    this.load = once(async () => {
      const exports = await bindings.init({ module_or_path: await this.compile() });
      // The C ABI for WebAssembly defines this global, and scripts/lib/modules.sh has the linker export it.
      const { __stack_pointer: stackPointer } = exports as { __stack_pointer: WebAssembly.Global<"i32"> };
      const top = stackPointer.value;
      this.#resetStack = () => (stackPointer.value = top);
      PageModule.#loaded.add(this);
    });
  }

  rendererFor(context: WebGL2RenderingContext): Renderer {
    if (this.#drawing?.context !== context) {
      this.#drawing?.renderer.free();
      this.#drawing = undefined;
      this.#drawing = { renderer: new this.#bindings.Renderer(context), context };
    }
    return this.#drawing.renderer;
  }

  /**
   * Call after a trap in any module. Returns the panic's message, if it was a panic.
   *
   * A trap skips the code that pops the stack, so the stack pointer is reset. The heap stays valid and other figures
   * can continue, but objects that were in use stay borrowed. The renderer may be one of them, so it is replaced.
   */
  static recoverAll(): string | undefined {
    const modules = [...PageModule.#loaded];
    for (const module of modules) module.#resetStack?.();
    const panics = modules.map((module) => module.#bindings.takePanic());
    const panic = panics.find(Boolean);
    // Without a panic there is no telling which module trapped.
    for (const [index, module] of modules.entries()) if (!panic || panics[index]) module.#drawing = undefined;
    return panic;
  }
}
