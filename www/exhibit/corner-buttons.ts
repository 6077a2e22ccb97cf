import { html, nothing, type TemplateResult } from "lit-html";
import type { Shareable } from "../share/shareable";
import type { RunTask } from "../support/errors";
import { iconButton } from "../ui/controls";

function shareButton(exhibit: Shareable, runTask: RunTask): TemplateResult | undefined {
  // The bundler evaluates this condition, and so leaves the dialog out of an exported page.
  if (FLAVOUR !== "offline") {
    const open = (): void => void runTask(async () => (await import("../share/dialog")).openShare(exhibit));
    return html`<span part="share">${iconButton("send", "Share", open)}</span>`;
  }
  return undefined;
}

function fullScreenButton(host: HTMLElement, runTask: RunTask): TemplateResult {
  const isFull = host.matches(":fullscreen");
  const toggle = (): void => void runTask(() => (isFull ? document.exitFullscreen() : host.requestFullscreen()));
  const button = iconButton(isFull ? "shrink" : "expand", isFull ? "Leave full screen" : "Full screen", toggle);
  return html`<span part="fullscreen">${button}</span>`;
}

export function cornerButtons(exhibit: Shareable, runTask: RunTask, first?: TemplateResult): TemplateResult {
  return html`<div class="corner" data-overlay>
    ${first} ${shareButton(exhibit, runTask)}
    ${document.fullscreenEnabled ? fullScreenButton(exhibit.host, runTask) : nothing}
  </div>`;
}
