// Types for @exodus/bytes/base64.js, which tsconfig.json uses in place of the package's own.
// Those would add Node's globals to all of www.

export function toBase64(bytes: Uint8Array): string;
/** Padding is optional. Throws on any other fault, whitespace included. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer>;
