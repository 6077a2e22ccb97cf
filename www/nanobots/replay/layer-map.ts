import { layerMapColours } from "#nanobots";
import { html, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import { swatch } from "../../ui/swatch";
import type { Lane } from "../runs/lane";

/** One layer of the step on show, from above. */
export function layerMap(lane: Lane, layer: number): TemplateResult {
  const draw = (canvas: Element | undefined): void => {
    if (!(canvas instanceof HTMLCanvasElement)) return;
    const pixels = new Uint8ClampedArray(lane.scene.layerMap(lane.status.step, layer));
    const side = (canvas.width = canvas.height = Math.sqrt(pixels.length / 4));
    canvas.getContext("2d")?.putImageData(new ImageData(pixels, side), 0, 0);
  };
  return html`<canvas
    class="map"
    role="img"
    aria-label="Layer ${layer} from above"
    ${guard([lane.status, layer], () => ref(draw))}
  ></canvas>`;
}

export function layerMapKey(): TemplateResult {
  const [built = "", toFill = "", toVoid = ""] = layerMapColours();
  return html`<p class="swatches">
    ${swatch(built, "built")}${swatch(toFill, "to fill")}${swatch(toVoid, "to void")}
  </p>`;
}
