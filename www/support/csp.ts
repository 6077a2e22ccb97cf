// A Content-Security-Policy makes things fail without saying why. The reason arrives separately, as an event.

/** The event may arrive just before the failure or just after it. */
const REPORT_MS = 50;

const violations: SecurityPolicyViolationEvent[] = [];

function remember(event: SecurityPolicyViolationEvent): void {
  if (event.disposition === "enforce" && violations.push(event) > 50) violations.shift();
}

export function watchCspViolations(): void {
  // The library also runs where there is no page.
  if (typeof document !== "undefined") document.addEventListener("securitypolicyviolation", remember);
}

/** Says what the page's policy must allow, if it refused `blocked`: a URL, `wasm-eval` or `blob`. */
export async function explainCspViolation(blocked: string): Promise<string | undefined> {
  await new Promise((resolve) => setTimeout(resolve, REPORT_MS));
  // For a URL on another origin, a browser may report only the origin.
  const violation = violations.findLast(
    ({ blockedURI }) => blockedURI.startsWith(blocked) || blocked.startsWith(blockedURI),
  );
  if (!violation) return undefined;
  const source = { "wasm-eval": "'wasm-unsafe-eval'", blob: "blob:" }[blocked] ?? new URL(blocked).origin;
  return `the page's Content-Security-Policy must allow ${violation.effectiveDirective.replace("-elem", "")} ${source}`;
}
