import { html, nothing, render, type TemplateResult } from "lit-html";
import controls from "../../assets/styles/controls.css";
import styles from "../../assets/styles/share.css";
import { attributeText } from "../attributes/overrides";
import { exhibitNameOf } from "../attributes/registry";
import type { State } from "../attributes/serialise";
import type { AttachedFile } from "../files/attached-file";
import { localUrlOf } from "../files/download";
import { saveAs } from "../files/save";
import { mapFiles } from "../state/state-files";
import { messageOf } from "../support/errors";
import { adoptStyles } from "../support/styles";
import type { CubelabElement } from "../types";
import { button, checkbox, dropdown, iconButton, tabs } from "../ui/controls";
import { copyButton } from "../ui/copy";
import {
  attributesOf,
  elementSnippet,
  hasScriptUrl,
  iframeSnippet,
  isLocal,
  link,
  portable,
  type Portable,
} from "./snippets";
import { offlinePage } from "./offline";
import { animation, inTheme, still, type Format } from "./pictures";
import type { Shareable } from "./shareable";

const TABS = { link: "Link", element: "Element", iframe: "Iframe" };
const THEMES = { "": "As the page", auto: "As the device", light: "Light", dark: "Dark" };
const CONTROLS = { "": "All", timeline: "Timeline only", none: "None" };
const ADVICE = {
  link: "Opens this page, with the figure as it is now.",
  element: hasScriptUrl
    ? "Paste it into your post's HTML. The script is needed once a page."
    : 'Paste it into a page that imports "cubelab".',
  iframe: "For a host that strips scripts from posts. It cannot see the page's theme, so choose one.",
};
const PLACES = { link: "beside this page", element: "beside your post", iframe: "beside cubelab.js" };
/** The preview is laid out as in a post this wide, and then scaled to fit. */
const POST_PX = 720;

type Tab = keyof typeof TABS;

export async function openShare(exhibit: Shareable): Promise<void> {
  const states = exhibit.shareStates();
  // A link may name only the files of its own site.
  const [forLink, forPost] = await Promise.all([portable(states, `${location.origin}/`), portable(states)]);
  if (exhibit.card.isConnected && !exhibit.card.nextElementSibling)
    new ShareDialog(exhibit, states[0] ?? {}, forLink, forPost).open();
}

/** Shares and exports a figure in the state that it had when the dialog opened. */
class ShareDialog {
  readonly #exhibit: Shareable;
  readonly #state: State;
  readonly #forLink: Portable;
  readonly #forPost: Portable;
  readonly #dialog = document.createElement("dialog");
  readonly #preview: HTMLElement & CubelabElement;
  readonly #height: number;
  #tab: Tab = "element";
  /** The choices for `controls`, with the figure's own among them. */
  readonly #controlChoices: Record<string, string>;
  #theme: keyof typeof THEMES;
  #controls: string;
  #isPlaying: boolean;
  #saving: { abort: AbortController; fraction?: number } | undefined;
  #saved = Promise.resolve();
  #status = { text: "", isError: false };

  constructor(exhibit: Shareable, state: State, forLink: Portable, forPost: Portable) {
    const { host, card } = exhibit;
    this.#exhibit = exhibit;
    this.#state = state;
    this.#forLink = forLink;
    this.#forPost = forPost;
    const theme = attributeText(host, "theme")?.toLowerCase() ?? "";
    this.#theme = Object.hasOwn(THEMES, theme) ? (theme as keyof typeof THEMES) : "";
    this.#controls = attributeText(host, "controls") ?? "";
    this.#controlChoices = { [this.#controls]: "As they are", ...CONTROLS };
    this.#isPlaying = state.autoplay !== undefined;
    this.#height = parseInt(getComputedStyle(card).getPropertyValue("--height"));
    this.#preview = document.createElement(host.localName) as HTMLElement & CubelabElement;
    // With its own id, the preview does not pick up the saves and links of the page's figures.
    Object.assign(this.#preview, { id: "cubelab-preview", inert: true });
    Object.assign(this.#preview.style, { width: `${POST_PX}px`, height: `${this.#height}px` });
  }

  open(): void {
    const { card, timeline } = this.#exhibit;
    const dialog = this.#dialog;
    // A separate shadow root keeps the exhibit's styles and key handlers away from the dialog.
    const holder = document.createElement("div");
    const root = holder.attachShadow({ mode: "open" });
    const direction = timeline?.direction;
    const resume = (): void => {
      if (direction && !this.#exhibit.isDisposed) timeline.play(direction);
    };
    const fit = new ResizeObserver(([entry]) => {
      this.#preview.style.scale = String((entry?.contentRect.width ?? POST_PX) / POST_PX);
    });
    root.adoptedStyleSheets = (card.getRootNode() as ShadowRoot).adoptedStyleSheets.slice(0, 1);
    adoptStyles(root, controls, styles);
    holder.style.position = "absolute";
    dialog.ariaLabel = "Share";
    dialog.style.colorScheme = getComputedStyle(card).colorScheme;
    dialog.style.setProperty("--aspect-ratio", `${POST_PX} / ${this.#height}`);
    dialog.addEventListener("pointerdown", ({ target }) => {
      if (target === dialog) dialog.close();
    });
    dialog.addEventListener("close", () => {
      this.#saving?.abort.abort();
      fit.disconnect();
      holder.remove();
      void this.#saved.then(resume);
    });
    // Pause, so that a saved picture matches the preview.
    if (direction) timeline.pause();
    root.append(dialog);
    card.after(holder);
    void this.#preview.show(mapFiles(this.#withOptions(this.#state), localUrlOf));
    this.#render();
    dialog.showModal();
    fit.observe(this.#preview.parentElement ?? dialog);
  }

  get #autoplay(): State {
    return { autoplay: this.#isPlaying ? "" : undefined };
  }

  get #title(): string {
    return attributeText(this.#exhibit.host, "alt") ?? this.#exhibit.description().replace(/:\n.*/s, ".").slice(0, 200);
  }

  /** Adds the options chosen in the dialog. */
  #withOptions(state: State): State {
    const alt = attributeText(this.#exhibit.host, "alt");
    return { ...state, ...this.#autoplay, theme: this.#theme || undefined, controls: this.#controls || undefined, alt };
  }

  get #text(): string {
    const { host } = this.#exhibit;
    if (this.#tab === "link") return link(host, attributesOf({ ...this.#forLink.state, ...this.#autoplay }, false));
    const attributes = attributesOf(this.#withOptions(this.#forPost.state), this.#tab === "iframe");
    if (this.#tab === "element") return elementSnippet(host.localName, attributes, this.#height);
    return iframeSnippet(host.localName, attributes, this.#height, this.#title);
  }

  #render(): void {
    const { missing } = this.#tab === "link" ? this.#forLink : this.#forPost;
    const titles = hasScriptUrl ? TABS : ({ link: TABS.link, element: TABS.element } as typeof TABS);
    const warning =
      missing.length > 0
        ? `Too large to go inside: ${missing.map(({ name }) => name).join(", ")}. Download that and put it ${PLACES[this.#tab]}, or save the HTML file.`
        : isLocal() && "Its address works only on this computer until the site is published.";
    const download = ({ name, bytes }: AttachedFile): TemplateResult =>
      button(`Download ${name}`, () => saveAs(name, new Blob([bytes])));
    const choose = (tab: Tab): void => this.#change(() => (this.#tab = tab));
    render(
      html`<div class="content">
        <header>
          <h2>Share this figure</h2>
          ${iconButton("close", "Close", () => this.#dialog.close(), { key: "Esc" })}
        </header>
        <div class="preview">${this.#preview}</div>
        <div class="snippet">
          ${tabs(titles, this.#tab, choose)}
          <p class="aside">${ADVICE[this.#tab]} ${warning ? html`<b>${warning}</b>` : nothing}</p>
          ${missing.length > 0 ? html`<div class="missing">${missing.map(download)}</div>` : nothing}
          <textarea
            readonly
            spellcheck="false"
            aria-label=${TABS[this.#tab]}
            .value=${this.#text}
            @focus=${(event: Event) => (event.currentTarget as HTMLTextAreaElement).select()}
          ></textarea>
          ${this.#options()}
          ${copyButton(() => this.#text, { isPrimary: true, onError: () => this.#offerToCopyByHand() })}
        </div>
        <footer>
          ${this.#saving ? this.#progress(this.#saving.fraction) : this.#saveButtons()}
          <p role="status" class=${this.#status.isError ? "bad" : "good"}>${this.#status.text}</p>
        </footer>
      </div>`,
      this.#dialog,
    );
  }

  #options(): TemplateResult {
    const set = (name: string, value: string | boolean): void => void this.#preview.show({ [name]: value || null });
    const togglePlaying = (): void => this.#change(() => set("autoplay", (this.#isPlaying = !this.#isPlaying)));
    return html`<div class="options">
      <label ?hidden=${this.#tab === "link"}>
        Theme
        ${dropdown("Theme", this.#tab === "iframe" ? { ...THEMES, "": "Not set" } : THEMES, this.#theme, (theme) => this.#change(() => set("theme", (this.#theme = theme))))}
      </label>
      <label ?hidden=${this.#tab === "link"}>
        Controls
        ${dropdown("Controls", this.#controlChoices, this.#controls, (chosen) => this.#change(() => set("controls", (this.#controls = chosen))))}
      </label>
      ${this.#exhibit.timeline?.length ? checkbox("Play by itself", this.#isPlaying, togglePlaying) : nothing}
    </div>`;
  }

  #saveButtons(): TemplateResult {
    const exhibit = this.#exhibit;
    const saveButton = (
      text: string,
      make: (signal: AbortSignal) => Promise<Blob>,
      isAvailable = true,
    ): TemplateResult => button(`Save as ${text}`, () => void (this.#saved = this.#save(make)), { text, isAvailable });
    const animate = (load: () => Promise<{ format: Format }>) => async (signal: AbortSignal) =>
      animation(exhibit, (await load()).format, signal, (fraction) => {
        if (this.#saving) this.#saving.fraction = fraction;
        this.#render();
      });
    return html`<div class="saves">
      <span class="aside">Save as</span>
      ${saveButton("PNG", () => still(exhibit))}
      ${saveButton(
        "GIF",
        animate(() => import("./gif")),
        exhibit.canRecord,
      )}
      ${
        "VideoEncoder" in window
          ? saveButton(
              "Video",
              animate(() => import("./video")),
              exhibit.canRecord,
            )
          : nothing
      }
      ${saveButton("HTML", () => offlinePage(exhibitNameOf(exhibit.host), this.#withOptions(this.#state), this.#title))}
    </div>`;
  }

  #progress(fraction: number | undefined): TemplateResult {
    return html`<div class="saves">
      <progress aria-label="Saving" value=${fraction ?? nothing}></progress>
      ${button("Cancel", () => this.#saving?.abort.abort())}
    </div>`;
  }

  #change(act: () => unknown): void {
    this.#status = { text: "", isError: false };
    act();
    this.#render();
  }

  #offerToCopyByHand(): void {
    this.#dialog.querySelector("textarea")?.focus();
    this.#status = { text: "This page may not copy. The text is selected, so copy it yourself.", isError: true };
    this.#render();
  }

  async #save(make: (signal: AbortSignal) => Promise<Blob>): Promise<void> {
    const abort = new AbortController();
    const buttons = (): HTMLElement[] => [...this.#dialog.querySelectorAll<HTMLElement>(".saves button")];
    const pressed = buttons().findIndex((button) => button.matches(":focus"));
    this.#change(() => (this.#saving = { abort }));
    buttons()[0]?.focus();
    try {
      const blob = await inTheme(this.#exhibit.card, this.#theme, () => make(abort.signal));
      abort.signal.throwIfAborted();
      const name = `${this.#exhibit.host.localName}.${blob.type.replace(/.*\//, "")}`;
      saveAs(name, blob);
      this.#status = {
        text: `Saved ${name} (${Math.ceil(blob.size / 1000).toLocaleString("en")} KB).`,
        isError: false,
      };
    } catch (error) {
      if (!abort.signal.aborted) this.#status = { text: `Not saved: ${messageOf(error)}`, isError: true };
    }
    const keepsFocus = buttons()[0]?.matches(":focus");
    this.#saving = undefined;
    this.#render();
    if (keepsFocus) buttons()[Math.max(0, pressed)]?.focus();
  }
}
