import type { ProseName } from "../attributes/registry";
import { findUpgrade, importPart } from "./parts";

/** The shell of an element that goes in the prose. Until its code has arrived, it shows what the author wrote in it. */
export function proseElement(name: ProseName): CustomElementConstructor {
  const load = (): Promise<typeof import("../prose/prose")> => importPart("prose", () => import("../prose/prose"));
  return class extends HTMLElement {
    static readonly observedAttributes = ["for", "name", "min", "max", "readonly"];
    #connection: AbortController | undefined;

    connectedCallback(): void {
      this.#connection?.abort();
      const { signal } = (this.#connection = new AbortController());
      load()
        .catch(() => findUpgrade().then(load))
        .then((part) => signal.aborted || part[name](this, signal), console.error);
    }

    disconnectedCallback(): void {
      this.#connection?.abort();
    }

    attributeChangedCallback(): void {
      if (this.#connection && this.isConnected) this.connectedCallback();
    }
  };
}
