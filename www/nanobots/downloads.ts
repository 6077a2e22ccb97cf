import { html, type TemplateResult } from "lit-html";
import { saveAs } from "../runtime/save";
import { button } from "../ui/controls";
import { problemName, type Bytes, type NamedFile } from "./files";
import type { Lane } from "./lane";
import { codeOf } from "./models";
import { runJob } from "./module";
import type { Run } from "./run";

export type Attempt = (work: () => unknown) => Promise<void>;

export function download(name: string, bytes: Uint8Array): void {
  saveAs(name, new Blob([bytes as Bytes]));
}

/** Buttons that save a model. `suffix` marks it as a source or a target. */
export function modelDownloads(model: () => NamedFile, attempt: Attempt, suffix = ""): TemplateResult {
  const save = (extension: "mdl" | "vox"): TemplateResult => {
    const act = async (file = model()): Promise<void> => {
      const { signal } = new AbortController();
      const bytes = extension === "mdl" ? file.bytes : await runJob(signal, "voxFromCode", codeOf(file));
      download(`${problemName(file.name)}${suffix}.${extension}`, bytes);
    };
    return button(`Download the model as .${extension}`, () => void attempt(act), { text: `.${extension}` });
  };
  return html`${save("mdl")}${save("vox")}`;
}

export function traceDownload({ name }: Run, { trace }: Lane, text = ".nbt"): TemplateResult {
  const save = (): void => trace && download(`${name}.nbt`, trace);
  return button("Download .nbt", save, { text, isAvailable: trace !== undefined });
}
