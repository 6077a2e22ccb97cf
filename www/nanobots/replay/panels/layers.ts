import { layerMapColours } from "#nanobots";
import { html, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import { checkbox, slider } from "../../../ui/controls";
import { swatch } from "../../../ui/swatch";
import type { Axis, Viewer } from "../viewer";
import type { Lane } from "../../runs/lane";

export function layersPanel(viewer: Viewer, lane: Lane): TemplateResult {
  const { layer } = viewer;
  const side = viewer.run?.dimensions.resolution ?? 1;
  const drawMap = (canvas: Element | undefined): void => {
    if (!(canvas instanceof HTMLCanvasElement)) return;
    const pixels = new Uint8ClampedArray(lane.scene.layerMap(lane.status.step, layer));
    canvas.width = canvas.height = side;
    canvas.getContext("2d")?.putImageData(new ImageData(pixels, side), 0, 0);
  };
  const cut = (name: string, axis: Axis): TemplateResult =>
    html`<div class="cut">
      <span>Cut ${name}</span>
      ${slider(`Cut ${name}`, viewer.cutRange(axis), viewer.cut[axis], (at) => viewer.cutAt(axis, at))}
      <b>${viewer.cut[axis]}</b>
    </div>`;
  const [built = "", toFill = "", toVoid = ""] = layerMapColours();
  return html`<div class="layers">
    <div>
      <canvas
        class="map"
        role="img"
        aria-label="Layer ${layer} from above"
        ${guard([lane.status, layer], () => ref(drawMap))}
      ></canvas>
    </div>
    <div>
      <p>
        <b>Layer ${layer}</b>
        <span class="aside">${layer === viewer.cut[1] ? "from above" : "from above, where the work is"}</span>
      </p>
      <p class="swatches">${swatch(built, "built")}${swatch(toFill, "to fill")}${swatch(toVoid, "to void")}</p>
      ${cut("x", 0)} ${cut("y", 1)} ${cut("z", 2)}
      ${checkbox("Ghost of the target", viewer.showsGhost, () => viewer.change({ showsGhost: !viewer.showsGhost }))}
    </div>
  </div>`;
}
