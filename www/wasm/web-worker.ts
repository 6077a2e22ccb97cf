interface Policy {
  createScriptURL: (url: string) => string;
}

let policy: Policy | undefined;

/** A worker cannot start from a script on another origin, but it can from a blob. */
export function webWorkerStarter(script: string): () => Worker {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return () => new Worker(trusted(url));
}

/** For a page that requires Trusted Types. Only the blobs made above come through here. */
function trusted(url: string): string {
  const { trustedTypes } = globalThis as { trustedTypes?: { createPolicy: (name: string, rules: Policy) => Policy } };
  try {
    policy ??= trustedTypes?.createPolicy("cubelab", { createScriptURL: (url) => url });
  } catch {
    // The page's `trusted-types` list lacks this name. A plain URL still works unless it also requires Trusted Types.
  }
  return policy?.createScriptURL(url) ?? url;
}
