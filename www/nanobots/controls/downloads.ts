import { problemName } from "#nanobots";
import { html, type TemplateResult } from "lit-html";
import { saveAs } from "../../files/save";
import type { RunTask } from "../../support/errors";
import { button } from "../../ui/controls";
import { runJob } from "../module";
import { type Bytes, type NamedFile } from "../runs/files";
import type { Lane } from "../runs/lane";
import { textOf } from "../runs/models";
import type { Run } from "../runs/run";

export function saveBytes(name: string, bytes: Uint8Array): void {
  saveAs(name, new Blob([bytes as Bytes]));
}

/** Buttons that save a model. `suffix` marks it as a source or a target. */
export function modelDownloads(model: () => NamedFile, runTask: RunTask, suffix = ""): TemplateResult {
  const save = (extension: "mdl" | "vox"): TemplateResult => {
    const act = async (file = model()): Promise<void> => {
      const { signal } = new AbortController();
      const bytes = extension === "mdl" ? file.bytes : await runJob(signal, "voxFromText", textOf(file));
      saveBytes(`${problemName(file.name)}${suffix}.${extension}`, bytes);
    };
    return button(`Download the model as .${extension}`, () => void runTask(act), { text: `.${extension}` });
  };
  return html`${save("mdl")}${save("vox")}`;
}

export function traceDownload({ name }: Run, { trace }: Lane, text = ".nbt"): TemplateResult {
  const save = (): void => trace && saveBytes(`${name}.nbt`, trace);
  return button("Download .nbt", save, { text, isAvailable: trace !== undefined });
}

export function traceTextDownload({ name }: Run, { trace }: Lane, runTask: RunTask): TemplateResult {
  const save = async (): Promise<void> => {
    if (trace) saveBytes(`${name}.nbt.txt`, await runJob(new AbortController().signal, "textFromTrace", trace));
  };
  return button("Download the trace as .txt", () => void runTask(save), {
    text: ".txt",
    isAvailable: trace !== undefined,
  });
}
