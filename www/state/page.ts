// Names the page in storage keys.
import { parseUrl } from "../support/url";

/** Parameters that say where a reader came from, and not which page this is. */
const TRACKING = /^(utm_.*|fbclid|gclid|msclkid|mc_[ce]id)$/;

/** The path and query of the page's canonical link, or else of its URL. `/` and `/index.html` have the same name. */
export function pageName(): string {
  const canonical = document.querySelector<HTMLLinkElement>("link[rel~=canonical i][href]")?.href;
  const { pathname, searchParams } = parseUrl(canonical || location.href) ?? new URL(location.href);
  const query = new URLSearchParams([...searchParams].filter(([name]) => !TRACKING.test(name)));
  query.sort();
  return withoutIndex(pathname) + (String(query) && `?${query}`);
}

/** The names under which version 1 may have stored this page's work: its path alone, with and without `index.html`. */
export function version1PageNames(): string[] {
  const path = withoutIndex(location.pathname);
  return [...new Set([location.pathname, ...(path.endsWith("/") ? [path, `${path}index.html`] : [])])];
}

function withoutIndex(path: string): string {
  return path.replace(/\/index\.html?$/, "/");
}
