// What a browser that is too old gets in place of a figure.
import { EXHIBITS, type ExhibitName } from "../attributes/registry";

/** These two are the newest features that Cubelab cannot do without. scripts/lib/browsers.js has the versions. */
export function isSupported(): boolean {
  return "CompressionStream" in window && CSS.supports("color", "color-mix(in srgb, red, red)");
}

export function textElement(name: ExhibitName): CustomElementConstructor {
  return class extends HTMLElement {
    connectedCallback(): void {
      if (this.shadowRoot) return;
      const text = document.createElement("p");
      const alt = this.getAttribute("alt") || EXHIBITS[name].title;
      text.textContent = `${alt} (This figure needs Safari 16.4, Chrome 111, Firefox 115 or later.)`;
      text.style.cssText = "margin:auto 0;padding:1em;border:1px solid;border-radius:8px";
      this.attachShadow({ mode: "open" }).append(text);
      this.style.height = this.style.minHeight = "auto";
    }
  };
}
