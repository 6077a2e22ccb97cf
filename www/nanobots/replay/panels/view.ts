import { isTint, layerMapColours } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import { group, help } from "../../../exhibit/player";
import { checkbox, segments, slider } from "../../../ui/controls";
import { swatch } from "../../../ui/swatch";
import type { Figure } from "../../mode";
import { COLOURINGS } from "../legend";
import type { Axis, Colours, Viewer } from "../viewer";
import type { Lane } from "../../runs/lane";

const MEANINGS: Record<Colours, string> = {
  model: "The model in its own colours.",
  height: "Each voxel has the colour of its layer.",
  bot: "Each voxel has the colour of the bot that filled it.",
  time: "Each voxel has the colour of the step that filled it.",
};

export function viewPanel(figure: Figure, viewer: Viewer, lane: Lane): TemplateResult {
  const { showsGhost, showsTrails } = viewer;
  return html`${figure.presentation.placeOf("legend") === "panel" ? colourChoice(viewer, lane) : nothing}
  ${group(
    "Show",
    checkbox("What is still to be built", showsGhost, () => viewer.change({ showsGhost: !showsGhost })),
    checkbox("Bot numbers and trails", showsTrails, () => viewer.change({ showsTrails: !showsTrails })),
  )}
  ${group("Look inside", cuts(viewer, lane))}`;
}

function colourChoice(viewer: Viewer, lane: Lane): TemplateResult {
  const isTinted = viewer.overlays.some((overlay) => isTint(overlay) && lane.overlays.get(overlay)?.[1]);
  const titles = new Map(viewer.colourings.map((name) => [name, COLOURINGS[name]]));
  return group(
    "Colour",
    segments("Colour", titles, isTinted ? undefined : viewer.colouring, (name) => viewer.colourBy(name)),
    help(isTinted ? "An overlay, under Plan, colours the model now." : MEANINGS[viewer.colouring]),
  );
}

function cuts(viewer: Viewer, lane: Lane): TemplateResult {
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
  return html`<div>${cut("y", 1)} ${cut("x", 0)} ${cut("z", 2)}</div>
    <div class="layer-map">
      <canvas
        class="map"
        role="img"
        aria-label="Layer ${layer} from above"
        ${guard([lane.status, layer], () => ref(drawMap))}
      ></canvas>
      <div>
        <p><b>Layer ${layer}</b></p>
        ${help(layer === viewer.cut[1] ? "from above" : "from above, where the work is")}
        <p class="swatches">${swatch(built, "built")}${swatch(toFill, "to fill")}${swatch(toVoid, "to void")}</p>
      </div>
    </div>`;
}
