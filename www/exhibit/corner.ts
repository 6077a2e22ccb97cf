import { html, nothing, type TemplateResult } from "lit-html";
import type { Subject } from "../share/subject";
import type { Attempt } from "../support/errors";
import { iconButton } from "../ui/controls";

function shareButton(subject: Subject, attempt: Attempt): TemplateResult | undefined {
  // The build leaves the dialog out of an exported page by this test.
  if (FLAVOUR !== "offline") {
    const open = (): void => void attempt(async () => (await import("../share/dialog")).openShare(subject));
    return html`<span part="share">${iconButton("send", "Share", open)}</span>`;
  }
  return undefined;
}

function fullScreenButton(host: HTMLElement, attempt: Attempt): TemplateResult {
  const isFull = host.matches(":fullscreen");
  const toggle = (): void => void attempt(() => (isFull ? document.exitFullscreen() : host.requestFullscreen()));
  const button = iconButton(isFull ? "shrink" : "expand", isFull ? "Leave full screen" : "Full screen", toggle);
  return html`<span part="fullscreen">${button}</span>`;
}

export function corner(subject: Subject, attempt: Attempt): TemplateResult {
  return html`<div class="corner">
    ${shareButton(subject, attempt)} ${document.fullscreenEnabled ? fullScreenButton(subject.host, attempt) : nothing}
  </div>`;
}
