// The texts that reproduce a figure: a link, and two snippets.
import type { State } from "../attributes/serialise";
import { toDataUrl } from "../files/data-url";
import { linkName, linkPart, toQuery } from "../state/fragment";
import { publicUrlOf, mapFiles } from "../state/state-files";

export type Attributes = Record<string, string>;

/** Many servers refuse a longer query. A fragment never reaches them. */
const LONGEST_QUERY = 2000;
/** The most that one file may add to a link. Browsers take more, but few programs pass it on. */
const LONGEST_INLINE = 32_000;
/** No model or trace this large packs into a link, so it is not worth trying. */
const HOPELESS_BYTES = 2 ** 22;

/** Where cubelab.js is, unless a bundler has taken it in. */
const script = FLAVOUR === "script" ? new URL("../cubelab.js", import.meta.url).href : undefined;

export const hasOwnAddress = script !== undefined;

export function isLocal(): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(script ?? location.href).hostname);
}

/** Each file as its address, if that starts with `prefix`, or, if it is small, as itself. `missing` names the others. */
export async function portable(state: State, prefix = ""): Promise<{ attributes: Attributes; missing: string[] }> {
  const missing: string[] = [];
  const carried: State = { ...state };
  for (const [name, file] of Object.entries(state)) {
    if (typeof file !== "object" || publicUrlOf(file)?.startsWith(prefix)) continue;
    const inline = file.bytes.length < HOPELESS_BYTES ? await toDataUrl(file.name, file.bytes) : undefined;
    if (inline && inline.length <= LONGEST_INLINE) carried[name] = inline;
    else if (!publicUrlOf(file)) missing.push(file.name);
  }
  return { attributes: mapFiles(carried, (file) => publicUrlOf(file) ?? encodeURIComponent(file.name)), missing };
}

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[mark] ?? "quot"};`);
}

export function markup(tag: string, attributes: Attributes): string {
  const written = Object.entries(attributes).map(([name, value]) =>
    value ? ` ${name}="${escaped(value)}"` : ` ${name}`,
  );
  return `<${tag}${written.join("")}></${tag}>`;
}

export function link(host: HTMLElement, attributes: Attributes): string {
  return `${location.href.replace(/#.*/, "")}#${linkPart(linkName(host), attributes)}`;
}

/** The style holds the figure's place until the script has arrived. */
export function elementSnippet(tag: string, attributes: Attributes, height: number): string {
  const loader = script ? `${markup("script", { type: "module", src: script })}\n` : "";
  return loader + markup(tag, { ...attributes, style: `display:grid;height:${height}px;max-height:100svh` });
}

export function iframeSnippet(tag: string, attributes: Attributes, height: number, title: string): string {
  const query = toQuery(Object.entries(attributes));
  const page = new URL(`cubelab/embed.html?exhibit=${tag.replace("cubelab-", "")}`, script).href;
  const src = query ? page + (query.length > LONGEST_QUERY ? "#" : "&") + query : page;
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
