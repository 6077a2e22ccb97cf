// Stand-ins for the few browser objects that the tested files use.

/** An element with these attributes, alone in its document. */
export function element(localName, attributes = {}) {
  const host = {
    localName,
    id: attributes.id ?? "",
    getAttribute: (name) => attributes[name] ?? null,
    getRootNode: () => ({ querySelectorAll: () => [host] }),
  };
  return host;
}

/** Makes `address` the page's URL, and gives it that canonical link, if any. */
export function visit(address, canonical) {
  globalThis.location = new URL(address);
  globalThis.document = { baseURI: address, querySelector: () => canonical && { href: canonical } };
}
