// The controls that wait in the panel, and the forms that they take when an author puts them on the figure.
import { ExpogoScene } from "#expogo";
import { html, nothing, type TemplateResult } from "lit-html";
import type { ExpogoAttributes } from "../attributes/expogo";
import type { Parsed } from "../attributes/table";
import { group, help, sheet } from "../exhibit/player";
import type { Presentation } from "../exhibit/presentation";
import { button, checkbox, dropdown, iconButton } from "../ui/controls";
import { swatch } from "../ui/swatch";
import type { Controller } from "./controller";

type MapName = Parsed<ExpogoAttributes["map"]>;

const MAPS: Record<MapName, string> = {
  none: "No map",
  jumps: "Jump count",
  first: "First jump",
  last: "Last jump",
};

const FLAT = "Flat, from above";
const FOLLOW = "Follow hop by hop";
const VISIT = "Zoom to the target";

function canFollow({ solution, isDrawn, mode }: Controller): boolean {
  return solution !== undefined && isDrawn && (mode === "path" || mode === "cases");
}

function mapMenu(controller: Controller): TemplateResult {
  return dropdown("Map", MAPS, controller.map ?? "none", (map) => controller.setMap(map === "none" ? undefined : map));
}

/** In the bar of a narrow figure they are icons. */
export function keepButtons(controller: Controller, isInBar: boolean): TemplateResult {
  const { solution, kept } = controller;
  return html`${button("Keep", () => controller.keep(), { isAvailable: solution !== undefined, narrowIcon: isInBar ? "pin" : undefined })}
  ${button("Clear", () => controller.clear(), { isAvailable: solution !== undefined || kept.length > 0, narrowIcon: isInBar ? "trash" : undefined })}`;
}

export function cameraButtons(controller: Controller, visit: () => void): TemplateResult {
  const { isFlat, isFollowing } = controller;
  const follow = html`${iconButton("follow", FOLLOW, () => controller.toggleFollowing(), { isPressed: isFollowing })}
  ${iconButton("target", VISIT, visit)}`;
  return html`${iconButton("flat", FLAT, () => controller.setFlat(!isFlat), { isPressed: isFlat })}
  ${canFollow(controller) ? follow : nothing}`;
}

/** The key to the map's colours. */
export function legend(controller: Controller, hasMenu: boolean): TemplateResult {
  const { map, camera } = controller;
  const entries = map ? ExpogoScene.legend(camera, map) : [];
  return html`<div class="legend" part="legend" data-overlay>
    ${map ? html`<p class="swatches">${entries.map(({ name, colour }) => swatch(colour, name))}</p>` : nothing}
    ${hasMenu ? mapMenu(controller) : nothing}
  </div>`;
}

/** `undefined` if the mode and the `controls` attribute leave nothing for it. */
export function optionsSheet(
  controller: Controller,
  presentation: Presentation,
  visit: () => void,
): TemplateResult | undefined {
  const { isFlat, isFollowing, mode } = controller;
  const follow = html`${checkbox(FOLLOW, isFollowing, () => controller.toggleFollowing())}
    <div class="row">${button(VISIT, visit)}</div>`;
  const groups = [
    presentation.placeOf("camera") === "panel" &&
      group(
        "Camera",
        checkbox(FLAT, isFlat, () => controller.setFlat(!isFlat)),
        canFollow(controller) ? follow : nothing,
      ),
    presentation.placeOf("legend") === "panel" &&
      mode !== "halving" &&
      group("Map", help("Colour every cell by the shortest path to it."), mapMenu(controller)),
    presentation.placeOf("timeline") === "panel" &&
      mode === "path" &&
      group(
        "Compare paths",
        help("A kept path stays on the plane, and the next gets another colour."),
        html`<div class="row">${keepButtons(controller, false)}</div>`,
      ),
  ];
  return groups.some(Boolean)
    ? sheet(
        "Options",
        groups.map((content) => content || nothing),
      )
    : undefined;
}
