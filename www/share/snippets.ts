// The texts that reproduce a figure: a link, and two snippets.
import type { State } from "../attributes/serialise";
import type { AttachedFile } from "../files/attached-file";
import { toDataUrl } from "../files/data-url";
import { linkName, linkPart, toQuery } from "../state/fragment";
import { publicUrlOf, mapFiles } from "../state/state-files";
import { LINK_VERSION } from "../state/view";

export type Attributes = Record<string, string>;

/** Many servers refuse a longer query. A fragment never reaches them. */
const MAX_QUERY_LENGTH = 2000;
/** The most that one file may add to a link. Browsers accept longer links, but many other programs do not. */
const MAX_INLINE_LENGTH = 32_000;
/** No larger model or trace compresses enough to fit in a link, so none is tried. */
const MAX_COMPRESSIBLE_BYTES = 2 ** 22;

/** The URL of cubelab.js, unless Cubelab was bundled from npm. */
const script = FLAVOUR === "script" ? new URL("../cubelab.js", import.meta.url).href : undefined;

export const hasScriptUrl = script !== undefined;

export function isLocal(): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(script ?? location.href).hostname);
}

/** A state whose small files are inside it. */
export interface Portable {
  state: State;
  /** The files that are too large, and have no URL. */
  missing: AttachedFile[];
}

/** The first of `states` that has no missing file, or else the last. A file keeps a URL that starts with `prefix`. */
export async function portable(states: State[], prefix = ""): Promise<Portable> {
  const [state = {}, ...others] = states;
  const missing: AttachedFile[] = [];
  const inlined: State = { ...state };
  for (const [name, file] of Object.entries(state)) {
    if (typeof file !== "object" || publicUrlOf(file)?.startsWith(prefix)) continue;
    const inline = file.bytes.length < MAX_COMPRESSIBLE_BYTES ? await toDataUrl(file.name, file.bytes) : undefined;
    if (inline && inline.length <= MAX_INLINE_LENGTH) inlined[name] = inline;
    else if (!publicUrlOf(file)) missing.push(file);
  }
  return missing.length > 0 && others.length > 0 ? portable(others, prefix) : { state: inlined, missing };
}

/**
 * A missing file is named as if it were beside the page. An iframe's page is Cubelab's own, so there it is named as
 * if it were beside cubelab.js.
 */
export function attributesOf(state: State, isForIframe: boolean): Attributes {
  const besidePage = ({ name }: AttachedFile): string => encodeURIComponent(name);
  return mapFiles(
    state,
    (file) => publicUrlOf(file) ?? (isForIframe ? new URL(besidePage(file), script).href : besidePage(file)),
  );
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[mark] ?? "quot"};`);
}

export function markup(tag: string, attributes: Attributes): string {
  // Files go last, so that the rest can be read.
  const isFile = ([, value]: [string, string]): number => Number(value.startsWith("data:"));
  const written = Object.entries(attributes)
    .sort((a, b) => isFile(a) - isFile(b))
    .map(([name, value]) => (value ? ` ${name}="${escapeHtml(value)}"` : ` ${name}`));
  return `<${tag}${written.join("")}></${tag}>`;
}

export function link(host: HTMLElement, attributes: Attributes): string {
  // The version goes last, so that a link never ends in punctuation that a chat program would cut off.
  return `${location.href.replace(/#.*/, "")}#${linkPart(linkName(host), { ...attributes, v: LINK_VERSION })}`;
}

/** The style reserves the figure's space until the script has arrived. Printing cannot wait for a lazy figure. */
export function elementSnippet(tag: string, attributes: Attributes, height: number): string {
  const loader = script ? `${markup("script", { type: "module", src: script })}\n` : "";
  // A view that stands alone finds its own height, which depends on its width.
  const size = attributes.only ? `min-height:${height}px` : `height:${height}px;max-height:100svh`;
  return loader + markup(tag, { ...attributes, loading: "eager", style: `display:grid;${size}` });
}

export function iframeSnippet(tag: string, attributes: Attributes, height: number, title: string): string {
  const query = toQuery(Object.entries(attributes));
  const page = new URL(`cubelab/embed.html?exhibit=${tag.replace("cubelab-", "")}`, script).href;
  const src = query ? page + (query.length > MAX_QUERY_LENGTH ? "#" : "&") + query : page;
  const allow = "fullscreen; clipboard-write";
  return markup("iframe", {
    src,
    title,
    width: "100%",
    height: String(height),
    style: "border:0",
    allow,
  });
}
