import { html, nothing, type TemplateResult } from "lit-html";
import { iconButton } from "./controls";
import type { Exhibit } from "./exhibit";

function shareButton(exhibit: Exhibit): TemplateResult | undefined {
  // The build leaves the dialog out of an exported page by this test.
  if (FLAVOUR !== "offline") {
    const open = (): void => void exhibit.attempt(async () => (await import("../share/dialog")).openShare(exhibit));
    return html`<span part="share">${iconButton("send", "Share", open)}</span>`;
  }
  return undefined;
}

function fullScreenButton(exhibit: Exhibit): TemplateResult {
  const { host } = exhibit;
  const isFull = host.matches(":fullscreen");
  const toggle = (): void =>
    void exhibit.attempt(() => (isFull ? document.exitFullscreen() : host.requestFullscreen()));
  const button = iconButton(isFull ? "shrink" : "expand", isFull ? "Leave full screen" : "Full screen", toggle);
  return html`<span part="fullscreen">${button}</span>`;
}

export function corner(exhibit: Exhibit): TemplateResult {
  return html`<div class="corner">
    ${shareButton(exhibit)} ${document.fullscreenEnabled ? fullScreenButton(exhibit) : nothing}
  </div>`;
}
