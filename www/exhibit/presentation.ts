// The attributes that every exhibit takes in the same way.
import { attributeOf, oneOf, wordsOf } from "../state/attributes";
import { describe } from "../support/errors";
import { vetName } from "../support/slips";

/** Each is also the name of the parts that it hides. */
export const CONTROLS = ["toolbar", "timeline", "panel", "legend", "camera", "share", "fullscreen"] as const;
export type Control = (typeof CONTROLS)[number];

/** `none`, `all`, those to show, or those to leave out as `no-share`. */
export function hiddenControls(value = "all"): Control[] {
  const words = wordsOf(value);
  const known = ["all", "none", ...CONTROLS.flatMap((name) => [name, `no-${name}`])];
  if (words.some((word) => !known.includes(word)))
    throw new Error(
      `controls="${value}": use all, none, or any of ${CONTROLS.join(", ")}; no- before one leaves it out`,
    );
  const startsFull = words.every((word) => word.startsWith("no-")) || words.includes("all");
  return CONTROLS.filter((name) => words.includes(`no-${name}`) || !(startsFull || words.includes(name)));
}

/** Pages and frameworks add attributes of their own, so only a near miss counts as a mistake. */
function vetNames(host: HTMLElement): void {
  const { observedAttributes: names } = host.constructor as unknown as { observedAttributes: string[] };
  for (const typed of host.getAttributeNames().filter((name) => !names.includes(name) && !(name in host))) {
    vetName(typed, names);
  }
}

/** HTML takes `<tag />` for an opening tag, and the rest of the post then goes inside it, unseen. */
function vetClosing(host: HTMLElement): void {
  const tag = host.localName;
  if (!host.nextSibling && host.querySelector("h1, h2, cubelab-expogo, cubelab-tiles, cubelab-nanobots"))
    throw new Error(
      `What follows this figure is hidden inside it. Close it with </${tag}>, since <${tag} /> does not.`,
    );
}

/** Everything that is wrong with them, a line each. */
export function presentationFaults(host: HTMLElement): string {
  const checks = [
    () => hiddenControls(attributeOf(host, "controls")),
    () => oneOf(host, "theme", ["light", "dark", "auto"]),
    () => oneOf(host, "loading", ["lazy", "eager", "click"]),
    () => vetNames(host),
    () => vetClosing(host),
  ];
  const faultOf = (check: () => unknown): string[] => {
    try {
      check();
      return [];
    } catch (error) {
      return [describe(error)];
    }
  };
  return checks.flatMap(faultOf).join("\n");
}
