import { isWellFormed, Workbench } from "#nanobots";
import { html, nothing, type TemplateResult } from "lit-html";
import { button, iconButton, tabs, valueOf } from "../../ui/controls";
import { formatCount } from "../../ui/format";
import { filePicker } from "../../ui/file-drop";
import type { KeyMap } from "../../ui/keys";
import { progressPill, type Progress } from "../../ui/progress";
import { modelDownloads } from "../controls/downloads";
import type { NamedFile } from "../runs/files";
import { textOf, modelOf, UNNAMED_MODEL } from "../runs/models";
import type { Desk } from "./desk";
import { Editor } from "./editor";
import { EDITOR_LABEL, editorOverlay, editorTools } from "./editor-view";
import { Importer } from "./importer";
import { importNotes, importReport, importSettings } from "./importer-view";
import { readDrawing } from "./saved-drawing";

export { default as styles } from "../../../assets/styles/nanobots-maker.css";

const TABS = { draw: "Draw", word: "Word", file: "Import" };
const FIRST_WORD = "Hello";

type Tab = keyof typeof TABS;

/** Where readers make models of their own: by drawing, from a word, or from a file. */
export class Maker {
  readonly #desk: Desk;
  readonly #importers: Record<"word" | "file", Importer>;
  #tab: Tab = "draw";
  #editor: Editor | undefined;
  #word = FIRST_WORD;

  constructor(desk: Desk) {
    this.#desk = desk;
    this.#importers = { word: new Importer(desk), file: new Importer(desk) };
  }

  /** The editor, while it is on show. */
  get editor(): Editor | undefined {
    return this.#tab === "draw" ? this.#editor : undefined;
  }

  get bench(): Workbench | undefined {
    return this.editor?.bench ?? this.#importer?.shown?.bench;
  }

  get model(): NamedFile | undefined {
    return this.editor?.model ?? this.#importer?.shown?.model;
  }

  get keys(): KeyMap {
    return this.editor?.keys ?? {};
  }

  get label(): string {
    return this.editor ? EDITOR_LABEL : "Preview of the model";
  }

  get description(): string {
    const voxels = this.editor?.survey.voxels ?? this.#importer?.shown?.result.voxels ?? 0;
    return `A model being ${this.editor ? "drawn" : "imported"}, with ${formatCount(voxels, "voxel")}.`;
  }

  get #importer(): Importer | undefined {
    return this.#tab === "draw" ? undefined : this.#importers[this.#tab];
  }

  /** Without a model it takes up the last drawing, or else starts with a room to seal. */
  draw(model?: NamedFile, isSaved = false): void {
    const start =
      model ?? (this.#editor ? undefined : (this.#savedDrawing() ?? modelOf(UNNAMED_MODEL, Workbench.starter())));
    if (start && this.#editor) {
      this.#editor.startFrom(start.name, textOf(start));
    } else if (start) {
      this.#editor = new Editor(this.#desk, start.name, textOf(start));
      if (isSaved || !model) this.#editor.isSaved = true;
    }
    this.#show("draw");
  }

  async import(file: NamedFile, signal: AbortSignal, onProgress: (progress: Progress) => void): Promise<void> {
    await this.#importers.file.open(file, signal, onProgress);
    this.#show("file");
  }

  /** Call when the replay takes over. */
  putAway(): void {
    this.#editor?.save(false);
    for (const importer of Object.values(this.#importers)) importer.cancel();
  }

  dispose(): void {
    for (const part of [this.#editor, ...Object.values(this.#importers)]) part?.dispose();
  }

  /** `scene` is the picture with what the figure lays over it, and `replayed` the model that the reader came from. */
  template(banner: TemplateResult | undefined, scene: TemplateResult, replayed: NamedFile | undefined): TemplateResult {
    const [desk, editor, importer] = [this.#desk, this.editor, this.#importer];
    const hasModel = this.bench !== undefined;
    const others = {
      "The model on show": replayed,
      "Your last drawing": editor?.isSaved ? undefined : this.#savedDrawing(),
    };
    return html`<div class="bar top maker-top" part="toolbar">
        ${iconButton("left", "Back to the replay", () => desk.leave())}
        ${tabs(TABS, this.#tab, (tab) => this.#choose(tab))}
        ${button("Build it", () => this.#build(), { isPrimary: true, isAvailable: hasModel })}
      </div>
      ${banner}
      <div class="scene maker ${editor ? "drawing" : ""}">
        ${scene} ${editor ? editorOverlay(editor) : importer && importReport(importer)}
        ${importer?.progress ? progressPill(importer.progress, () => importer.cancel()) : nothing}
        ${this.#tab === "file" && !hasModel ? this.#invitation() : nothing}
      </div>
      <div class="bar bottom maker-tools" ?hidden=${this.#tab === "file" && !hasModel}>
        ${this.#tab === "word" ? this.#wordField() : importer && filePicker("Open…", desk.openFiles)}
        ${editor ? editorTools(editor, others) : importer && importSettings(importer)}
        <div class="row ${editor ? "" : "last"}">
          ${importer && button("Edit by hand", () => this.draw(this.model), { text: "Edit", isAvailable: hasModel })}
          ${hasModel ? modelDownloads(() => this.model as NamedFile, desk.runTask) : nothing}
        </div>
        ${importer && importNotes(importer)}
      </div>`;
  }

  #savedDrawing(): NamedFile | undefined {
    const text = readDrawing(this.#desk.host)?.model;
    try {
      return text ? modelOf(UNNAMED_MODEL, text) : undefined;
    } catch {
      return undefined;
    }
  }

  #invitation(): TemplateResult {
    return html`<div class="notice">
      <p>
        <b><span class="for-mouse">Drop a model here</span><span class="for-touch">Open a model</span></b
        ><br />MagicaVoxel (.vox), STL or OBJ. It never leaves this device.
      </p>
      ${filePicker("Choose a file…", this.#desk.openFiles)}
    </div>`;
  }

  #wordField(): TemplateResult {
    const type = (event: Event): void => this.#letter(valueOf(event));
    return html`<input
      class="word"
      type="text"
      aria-label="Word"
      spellcheck="false"
      .value=${this.#word}
      @input=${type}
    />`;
  }

  #letter(word: string): void {
    this.#word = word;
    if (word.trim()) void this.#desk.runTask(() => this.#importers.word.open({ name: word.trim(), word }));
  }

  #choose(tab: Tab): void {
    if (tab === "word" && !this.#importers.word.shown) this.#letter(this.#word.trim() || FIRST_WORD);
    if (tab === "draw") this.draw();
    else this.#show(tab);
  }

  #show(tab: Tab): void {
    this.#tab = tab;
    this.#desk.refit();
    this.#desk.changed();
    this.#editor?.save(tab === "draw");
  }

  /** A drawing that the bots could not build goes to the preview first, to be tied down or trimmed. */
  #build(): void {
    const { model, editor } = this;
    if (!model) return;
    if (isWellFormed(model.bytes)) {
      this.#desk.build(model, Boolean(editor?.plan.wormholes));
      return;
    }
    void this.#desk.runTask(async () => {
      await this.#importers.file.open({ name: model.name, text: model.text });
      this.#show("file");
    });
  }
}
