import { once } from "../support/once";
import type { Renderer } from "./bindings";
import { compiler, type Binary } from "./compile";

export interface Bindings {
  init: (options: {
    module_or_path: WebAssembly.Module;
  }) => Promise<{ __wbindgen_add_to_stack_pointer: (bytes: number) => number }>;
  Renderer: new (context: WebGL2RenderingContext) => Renderer;
  takePanic: () => string | undefined;
}

/** An exhibit's WebAssembly in the page, which all its figures share. */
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
      const moveStack = exports.__wbindgen_add_to_stack_pointer;
      const top = moveStack(0);
      this.#resetStack = () => moveStack(top - moveStack(0));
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
   * Call after a trap in any module. Returns the panic's message, if it was a panic. Safe Rust leaves the heap sound, so
   * other figures can go on; only the objects that were in use stay borrowed for ever, and a renderer may be one.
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
