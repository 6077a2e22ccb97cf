// The layout of a figure that shows one view alone, as `only` asks, and is as tall as that view needs.
import { html, nothing, type TemplateResult } from "lit-html";
import { scrubber, transport } from "../ui/timeline";
import type { AnyExhibit } from "./exhibit";

/** `controls` replaces the play controls. */
export function solo(
  figure: Pick<AnyExhibit, "shows" | "notices" | "cornerButtons" | "timeline">,
  content: unknown,
  { controls, cornerButton }: { controls?: TemplateResult; cornerButton?: TemplateResult } = {},
): TemplateResult {
  const { notices, timeline } = figure;
  const bar = controls ?? (timeline?.length ? html`${transport(timeline)} ${scrubber(timeline)}` : undefined);
  return html`${notices.banner()} ${notices.sourceNote()}
    <div class="solo">${content} ${figure.cornerButtons(cornerButton)}</div>
    ${bar && figure.shows("timeline") ? html`<div class="solo-bar" part="timeline">${bar}</div>` : nothing}`;
}
