// The texts that reproduce a figure: a link, and two snippets.
import type { State } from "../attributes/serialise";
import { toDataUrl } from "../files/data-url";
import { linkName, linkPart, toQuery } from "../state/fragment";
import { publicUrlOf, mapFiles } from "../state/state-files";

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

/**
 * Writes each file as its URL if that starts with `prefix`, else inline if it is small, else as any URL that it has.
 * `missing` names the files that are left.
 */
export async function portableAttributes(
  state: State,
  prefix = "",
): Promise<{ attributes: Attributes; missing: string[] }> {
  const missing: string[] = [];
  const inlined: State = { ...state };
  for (const [name, file] of Object.entries(state)) {
    if (typeof file !== "object" || publicUrlOf(file)?.startsWith(prefix)) continue;
    const inline = file.bytes.length < MAX_COMPRESSIBLE_BYTES ? await toDataUrl(file.name, file.bytes) : undefined;
    if (inline && inline.length <= MAX_INLINE_LENGTH) inlined[name] = inline;
    else if (!publicUrlOf(file)) missing.push(file.name);
  }
  return { attributes: mapFiles(inlined, (file) => publicUrlOf(file) ?? encodeURIComponent(file.name)), missing };
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[mark] ?? "quot"};`);
}

export function markup(tag: string, attributes: Attributes): string {
  const written = Object.entries(attributes).map(([name, value]) =>
    value ? ` ${name}="${escapeHtml(value)}"` : ` ${name}`,
  );
  return `<${tag}${written.join("")}></${tag}>`;
}

export function link(host: HTMLElement, attributes: Attributes): string {
  return `${location.href.replace(/#.*/, "")}#${linkPart(linkName(host), attributes)}`;
}

/** The style reserves the figure's space until the script has arrived. */
export function elementSnippet(tag: string, attributes: Attributes, height: number): string {
  const loader = script ? `${markup("script", { type: "module", src: script })}\n` : "";
  return loader + markup(tag, { ...attributes, style: `display:grid;height:${height}px;max-height:100svh` });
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
    loading: "lazy",
    allow,
  });
}
