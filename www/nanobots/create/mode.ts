import init, { EditorScene, Renderer, starterModel, takePanic, type Canvas, type Picture } from "#editor";
import binary from "#editor.wasm";
import { isWellFormed } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import styles from "../../../assets/styles/nanobots-create.css";
import type { NanobotsAttributes } from "../../attributes/nanobots";
import type { StateValues } from "../../attributes/table";
import type { AttachedFile } from "../../files/attached-file";
import type { Stage } from "../../stage/stage";
import { adoptStyles } from "../../support/styles";
import { button, iconButton, tabs } from "../../ui/controls";
import { filePicker } from "../../ui/file-drop";
import { formatCount } from "../../ui/format";
import type { OrbitControls } from "../../ui/orbit";
import { progressPill } from "../../ui/progress";
import { PageModule } from "../../wasm/page-module";
import { attributesOf } from "../attributes";
import { modelDownloads } from "../controls/downloads";
import { sceneControls } from "../controls/scene-controls";
import { customModel, modelFromText, referenceTo, UNNAMED_MODEL, type NamedModel } from "../files/model";
import type { LoadContext } from "../files/open";
import { Framing } from "../framing";
import type { Figure, Mode } from "../mode";
import { Editor } from "./editor";
import { listenForEditorKeys } from "./editor-keys";
import { EDITOR_LABEL, editorOverlay, editorTools } from "./editor-view";
import { ImportPreview } from "./import-preview";
import { dropPrompt, importNotes, importReport, importSettings, wordField } from "./import-view";
import { readDrawing } from "./saved-drawing";

export const editorModule = new PageModule(binary, { init, Renderer, takePanic });

const TABS = { draw: "Draw", word: "Word", file: "Import" };
const FIRST_WORD = "Hello";

type Tab = keyof typeof TABS;

/** Lets readers make a model by drawing, from a word, or from a file. `editorModule` must have loaded. */
export class CreateMode implements Mode {
  readonly stage: Stage;
  readonly framing: Framing;
  readonly timeline = undefined;
  readonly #figure: Figure;
  readonly #orbit: OrbitControls;
  readonly #previews: Record<"word" | "file", ImportPreview>;
  #tab: Tab = "draw";
  #editor: Editor | undefined;
  #word = FIRST_WORD;

  constructor(figure: Figure) {
    this.#figure = figure;
    adoptStyles(figure.card.getRootNode() as ShadowRoot, styles);
    this.stage = figure.createStage(editorModule, EDITOR_LABEL, (renderer, canvas) => this.#paint(renderer, canvas));
    const camera = EditorScene.camera();
    this.framing = new Framing(attributesOf(figure.host), camera, [this.stage], (isAnimated) =>
      this.#scene?.fit(camera, this.editor !== undefined, isAnimated),
    );
    this.#orbit = this.framing.orbitControls(this.stage, {
      onHover: (point) => this.editor?.hover(point),
      onClick: (point, { pointerType }) => this.editor?.click(point, pointerType !== "touch"),
    });
    this.#previews = { word: new ImportPreview(figure, this.framing), file: new ImportPreview(figure, this.framing) };
  }

  /** The editor, while its tab is chosen. */
  get editor(): Editor | undefined {
    return this.#tab === "draw" ? this.#editor : undefined;
  }

  get #preview(): ImportPreview | undefined {
    return this.#tab === "draw" ? undefined : this.#previews[this.#tab];
  }

  get #scene(): EditorScene | undefined {
    return (this.editor ?? this.#preview?.shown)?.scene;
  }

  get #model(): NamedModel | undefined {
    return (this.editor ?? this.#preview?.shown)?.model;
  }

  description(): string {
    const voxels = this.editor?.status.voxels ?? this.#preview?.shown?.result.voxels ?? 0;
    return `A model being ${this.editor ? "drawn" : "imported"}, with ${formatCount(voxels, "voxel")}.`;
  }

  stateValues(): StateValues<NanobotsAttributes> | undefined {
    const model = this.#model;
    return model && { model: referenceTo(model), edit: this.editor !== undefined, camera: this.framing.view };
  }

  /** Without a model it continues the last drawing, or else starts with a room to seal. */
  edit(model?: NamedModel, isSaved = false): void {
    if (!this.#editor) {
      const start = model ?? this.#savedDrawing() ?? customModel(UNNAMED_MODEL, starterModel());
      const editor = (this.#editor = new Editor(this.#figure, this.framing, start));
      if (isSaved || !model) editor.isSaved = true;
      listenForEditorKeys(this.#figure.card, editor, () => this.#figure.mode === this && this.editor === editor);
    } else if (model) {
      this.#editor.startFrom(model);
    }
    this.#show("draw");
  }

  async previewImport({ name, bytes }: AttachedFile, context: LoadContext): Promise<void> {
    await this.#previews.file.open({ kind: "file", name, bytes }, context);
    this.#show("file");
  }

  deactivate(): void {
    this.#editor?.save(false);
    for (const preview of Object.values(this.#previews)) preview.cancel();
  }

  dispose(): void {
    for (const part of [this.#editor, ...Object.values(this.#previews)]) part?.dispose();
    this.framing.camera.free();
  }

  template(): TemplateResult {
    const [figure, editor, preview, model] = [this.#figure, this.editor, this.#preview, this.#model];
    const isAwaitingFile = this.#tab === "file" && !model;
    const openFiles = (files: File[]): void => figure.runs.openFiles(files);
    const otherStarts = {
      "The model on show": figure.runs.run?.model,
      "Your last drawing": editor?.isSaved ? undefined : this.#savedDrawing(),
    };
    const source =
      this.#tab === "word" ? wordField(this.#word, (word) => this.#spell(word)) : filePicker("Open…", openFiles);
    return html`<div class="bar top create-top" part="toolbar">
        ${iconButton("left", "Back to the replay", () => figure.showReplay())}
        ${tabs(TABS, this.#tab, (tab) => this.#choose(tab))}
        ${button("Build it", () => this.#build(), { isPrimary: true, isAvailable: model !== undefined })}
      </div>
      ${figure.notices.banner()}
      <div class="scene create ${editor ? "drawing" : ""}">
        ${this.stage.canvas} ${sceneControls(figure, model && this.#orbit)}
        ${editor ? editorOverlay(editor) : preview && importReport(preview)}
        ${preview?.progress ? progressPill(preview.progress, () => preview.cancel()) : nothing}
        ${isAwaitingFile ? dropPrompt(openFiles) : nothing}
      </div>
      <div class="bar bottom create-tools" ?hidden=${isAwaitingFile}>
        ${preview && source} ${editor ? editorTools(editor, otherStarts) : preview && importSettings(preview)}
        <div class="row ${editor ? "" : "last"}">
          ${preview && button("Edit by hand", () => this.edit(model), { text: "Edit", isAvailable: model !== undefined })}
          ${model && modelDownloads(model, (work) => figure.runTask(work))}
        </div>
        ${preview && importNotes(preview)}
      </div>`;
  }

  #paint(renderer: Renderer, canvas: Canvas): Picture | undefined {
    const [scene, { camera }] = [this.#scene, this.framing];
    if (!scene) return undefined;
    camera.resize(...canvas.size);
    this.framing.update(canvas.size);
    return scene.draw(renderer, canvas, camera);
  }

  #savedDrawing(): NamedModel | undefined {
    const text = readDrawing(this.#figure.host)?.model;
    try {
      return text ? modelFromText(text) : undefined;
    } catch {
      return undefined;
    }
  }

  #spell(word: string): void {
    this.#word = word;
    if (word.trim())
      void this.#figure.runTask(() => this.#previews.word.open({ kind: "word", name: word.trim(), word }));
  }

  #choose(tab: Tab): void {
    if (tab === "word" && !this.#previews.word.shown) this.#spell(this.#word.trim() || FIRST_WORD);
    if (tab === "draw") this.edit();
    else this.#show(tab);
  }

  #show(tab: Tab): void {
    this.#tab = tab;
    this.stage.canvas.ariaLabel = tab === "draw" ? EDITOR_LABEL : "Preview of the model";
    this.framing.reset("fitted");
    this.#figure.notices.clear();
    this.#figure.changed();
    this.#editor?.save(tab === "draw");
  }

  /** An ill-formed drawing goes to the import preview first, which adds struts or drops the loose parts. */
  #build(): void {
    const model = this.#model;
    if (!model) return;
    if (isWellFormed(model.bytes)) {
      this.#figure.build(model, Boolean(this.editor?.plan.wormholes));
      return;
    }
    void this.#figure.runTask(async () => {
      await this.#previews.file.open({ kind: "model", name: model.name, bytes: model.bytes });
      this.#show("file");
    });
  }
}
