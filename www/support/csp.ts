// A Content-Security-Policy makes things fail without saying why. The reason comes apart, as an event.

/** The event is queued about when the failure is, in either order. */
const REPORT_MS = 50;

const refusals: SecurityPolicyViolationEvent[] = [];

function remember(event: SecurityPolicyViolationEvent): void {
  if (event.disposition === "enforce" && refusals.push(event) > 50) refusals.shift();
}

export function watchCspViolations(): void {
  document.addEventListener("securitypolicyviolation", remember);
}

/** What the page's policy lacks, if it refused a URL, `wasm-eval` or `blob`. */
export async function explainCspViolation(exhibit: string): Promise<string | undefined> {
  await new Promise((resolve) => setTimeout(resolve, REPORT_MS));
  // Of a URL on another origin, a browser may report only that origin.
  const refusal = refusals.findLast(
    ({ blockedURI }) => blockedURI.startsWith(exhibit) || exhibit.startsWith(blockedURI),
  );
  if (!refusal) return undefined;
  const source = { "wasm-eval": "'wasm-unsafe-eval'", blob: "blob:" }[exhibit] ?? new URL(exhibit).origin;
  return `the page's Content-Security-Policy must allow ${refusal.effectiveDirective.replace("-elem", "")} ${source}`;
}
