import { html, type TemplateResult } from "lit-html";
import { iconAndText } from "./controls";
import type { IconName } from "./icons";

/** Calls `open` with files dropped on `zone`, which has the class `dropping` while they hover over it. */
export function acceptDrops(zone: HTMLElement, open: (files: File[]) => void): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  zone.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.add("dropping");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    open([...(event.dataTransfer?.files ?? [])]);
  });
}

/** With an icon, it looks like a `toolButton`. */
export function filePicker(label: string, open: (files: File[]) => void, icon?: IconName): TemplateResult {
  const pick = (event: Event): void => {
    const input = event.currentTarget as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // Otherwise picking the same file again, after it has been fixed, would fire nothing.
    input.value = "";
    if (files.length > 0) open(files);
  };
  return html`<label class="button ${icon ? "quiet" : ""}"
    >${icon ? iconAndText(icon, label) : label}<input class="unseen" type="file" multiple @change=${pick} /><i
      class="focus-ring"
    ></i
  ></label>`;
}
