import { problemName, writeMdl } from "#nanobots";
import { html, type TemplateResult } from "lit-html";
import { saveAs } from "../../files/save";
import type { RunTask } from "../../support/errors";
import { button } from "../../ui/controls";
import type { NamedModel } from "../files/model";
import { runImporter, runSolver } from "../modules";
import type { Lane } from "../runs/lane";
import type { Run } from "../runs/run";

export function saveBytes(name: string, bytes: Uint8Array): void {
  saveAs(name, new Blob([bytes as Uint8Array<ArrayBuffer>]));
}

/** Buttons that save a model. `suffix` marks it as a source or a target. */
export function modelDownloads({ name, bytes }: NamedModel, runTask: RunTask, suffix = ""): TemplateResult {
  const saveButton = (extension: string, write: () => Uint8Array | Promise<Uint8Array>): TemplateResult => {
    const save = async (): Promise<void> => saveBytes(`${problemName(name)}${suffix}${extension}`, await write());
    return button(`Download the model as ${extension}`, () => void runTask(save), { text: extension });
  };
  const writeVox = (): Promise<Uint8Array> => runImporter(new AbortController().signal, "writeVox", bytes);
  return html`${saveButton(".mdl", () => writeMdl(bytes))}${saveButton(".vox", writeVox)}`;
}

export function traceDownload({ name }: Run, { trace }: Lane, text = ".nbt"): TemplateResult {
  const save = (): void => trace && saveBytes(`${name}.nbt`, trace);
  return button("Download .nbt", save, { text, isAvailable: trace !== undefined });
}

export function traceTextDownload({ name }: Run, { trace }: Lane, runTask: RunTask): TemplateResult {
  const save = async (): Promise<void> => {
    if (trace) saveBytes(`${name}.nbt.txt`, await runSolver(new AbortController().signal, "writeTraceText", trace));
  };
  return button("Download the trace as .txt", () => void runTask(save), {
    text: ".txt",
    isAvailable: trace !== undefined,
  });
}
