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
import type { Attributes, CubelabElement } from "../types";
import { button, iconButton, tabs } from "../ui/controls";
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
import { ShareOptions, type Tab } from "./options";
import { animation, inTheme, still, type Format } from "./pictures";
import type { Shareable } from "./shareable";

const TABS = { link: "Link", element: "Element", iframe: "Iframe" };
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

/** A figure's state in each form in which it can be shared. */
interface States {
  /** With all its files. */
  whole: State;
  forLink: Portable;
  forPost: Portable;
  /** The same with its planned traces as files, if it has any. */
  pinned: Pick<States, "whole" | "forPost"> | undefined;
}

export async function openShare(exhibit: Shareable): Promise<void> {
  const [states, pinned] = [exhibit.shareStates(), exhibit.pinnedState()];
  const forms = {
    whole: states[0] ?? {},
    // A link may name only the files of its own site.
    forLink: await portable(states, `${location.origin}/`),
    forPost: await portable(states),
    pinned: pinned && { whole: pinned, forPost: await portable([pinned]) },
  };
  const isOpen = (exhibit.card.getRootNode() as ParentNode).querySelector(".dialog-holder");
  if (exhibit.card.isConnected && !isOpen) new ShareDialog(exhibit, forms).open();
}

/** Shares and exports a figure in the state that it had when the dialog opened. */
class ShareDialog {
  readonly #exhibit: Shareable;
  readonly #states: States;
  readonly #options: ShareOptions;
  readonly #dialog = document.createElement("dialog");
  readonly #preview: HTMLElement & CubelabElement;
  /** The preview's, which follows the view that is chosen. */
  #height: number;
  #tab: Tab = "element";
  #saving: { abort: AbortController; fraction?: number } | undefined;
  #saved = Promise.resolve();
  #status = { text: "", isError: false };

  constructor(exhibit: Shareable, states: States) {
    this.#exhibit = exhibit;
    this.#states = states;
    this.#options = new ShareOptions(exhibit, states.whole);
    this.#height = exhibit.presentation.only ? exhibit.card.offsetHeight : this.#naturalHeight;
    this.#preview = document.createElement(exhibit.host.localName) as HTMLElement & CubelabElement;
    // With its own id, the preview does not pick up the saves and links of the page's figures.
    Object.assign(this.#preview, { id: "cubelab-preview", inert: true });
    this.#preview.style.width = `${POST_PX}px`;
  }

  open(): void {
    const { card, timeline } = this.#exhibit;
    const dialog = this.#dialog;
    // A separate shadow root keeps the exhibit's styles and key handlers away from the dialog.
    const holder = Object.assign(document.createElement("div"), { className: "dialog-holder" });
    const root = holder.attachShadow({ mode: "open" });
    const direction = timeline?.direction;
    const resume = (): void => {
      if (direction && !this.#exhibit.isDisposed) timeline.play(direction);
    };
    const fit = new ResizeObserver(() => this.#fitPreview());
    root.adoptedStyleSheets = (card.getRootNode() as ShadowRoot).adoptedStyleSheets.slice(0, 1);
    adoptStyles(root, controls, styles);
    holder.style.position = "absolute";
    dialog.setAttribute("aria-label", "Share");
    Object.assign(dialog.dataset, { theme: card.dataset.theme, page: card.dataset.page });
    // The page must not act on keys while a modal dialog has them.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    dialog.style.setProperty("--aspect-ratio", `${POST_PX} / ${this.#naturalHeight}`);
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
    void this.#preview.show(mapFiles((this.#states.pinned ?? this.#states).whole, localUrlOf));
    this.#showOptions({});
    this.#render();
    dialog.showModal();
    for (const element of [this.#preview, this.#preview.parentElement]) fit.observe(element ?? dialog);
  }

  get #naturalHeight(): number {
    return parseInt(getComputedStyle(this.#exhibit.card).getPropertyValue("--height"));
  }

  /** What an element, an iframe or an exported page starts from. */
  get #published(): Pick<States, "whole" | "forPost"> {
    return (this.#options.isPinned && this.#states.pinned) || this.#states;
  }

  get #title(): string {
    return attributeText(this.#exhibit.host, "alt") ?? this.#exhibit.description().replace(/:\n.*/s, ".").slice(0, 200);
  }

  get #text(): string {
    const [{ host }, options] = [this.#exhibit, this.#options];
    if (this.#tab === "link")
      return link(host, attributesOf({ ...this.#states.forLink.state, ...options.playback }, false));
    const attributes = attributesOf({ ...this.#published.forPost.state, ...options.all }, this.#tab === "iframe");
    if (this.#tab === "element") return elementSnippet(host.localName, attributes, this.#height);
    return iframeSnippet(host.localName, attributes, this.#height, this.#title);
  }

  /** Gives the preview the options that differ from `before`. */
  #showOptions(before: State): void {
    const changes = Object.entries(this.#options.all).filter(
      ([name, text]) => !(name in before) || text !== before[name],
    );
    this.#preview.style.height = this.#options.only ? "" : `${this.#naturalHeight}px`;
    void this.#preview.show(Object.fromEntries(changes) as Attributes);
  }

  /** Scales the preview to its box, which keeps the whole figure's shape. */
  #fitPreview(): void {
    const [preview, natural] = [this.#preview, this.#naturalHeight];
    const scale = (preview.parentElement?.clientWidth ?? POST_PX) / POST_PX;
    this.#height = preview.offsetHeight || this.#height;
    Object.assign(preview.style, {
      scale: String(scale),
      translate: `0 ${(scale * Math.max(0, natural - this.#height)) / 2}px`,
    });
    this.#render();
  }

  #render(): void {
    const { missing } = this.#tab === "link" ? this.#states.forLink : this.#published.forPost;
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
          ${copyButton(() => this.#text, { isPrimary: true, onError: () => this.#offerToCopyByHand() })}
        </div>
        ${this.#options.template(this.#tab, this.#states.pinned !== undefined, (choose) => this.#change(choose))}
        <footer>
          ${this.#saving ? this.#progress(this.#saving.fraction) : this.#saveButtons()}
          <p role="status" class=${this.#status.isError ? "bad" : "good"}>${this.#status.text}</p>
        </footer>
      </div>`,
      this.#dialog,
    );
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
      ${saveButton("HTML", () => offlinePage(exhibitNameOf(exhibit.host), { ...this.#published.whole, ...this.#options.all }, this.#title))}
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
    const before = this.#options.all;
    act();
    this.#showOptions(before);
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
      const blob = await inTheme(this.#exhibit.card, this.#options.theme, () => make(abort.signal));
      abort.signal.throwIfAborted();
      const name = `${this.#exhibit.host.localName}.${blob.type.replace(/.*\//, "")}`;
      const description = `${name} (${Math.ceil(blob.size / 1000).toLocaleString("en")} KB)`;
      const isAllowed = saveAs(name, blob);
      if (isAllowed === false) throw new Error("the frame that this figure is in forbids downloads");
      const text = isAllowed
        ? `Saved ${description}.`
        : `Made ${description}. If no download began, the page round this figure forbids them.`;
      this.#status = { text, isError: false };
    } catch (error) {
      if (!abort.signal.aborted) this.#status = { text: `Not saved: ${messageOf(error)}`, isError: true };
    }
    const keepsFocus = buttons()[0]?.matches(":focus");
    this.#saving = undefined;
    this.#render();
    if (keepsFocus) buttons()[Math.max(0, pressed)]?.focus();
  }
}
