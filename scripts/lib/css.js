// Compiles a style sheet for the supported browsers, and refuses what cannot be compiled for them.
import { transform } from "lightningcss";
import { readFileSync } from "node:fs";
import { BROWSERS, browsersWithout, compat, versionNumber } from "./browsers.js";

/** A browser that ignores these loses only polish. */
const OPTIONAL = [
  "align-content: safe",
  "break-after: avoid",
  "contain-intrinsic-size: auto",
  "content-visibility",
  "field-sizing",
  "font-family: ui-monospace",
  "forced-color-adjust",
  "scrollbar-width",
  "text-wrap",
  "zoom",
];

const targets = Object.fromEntries(Object.entries(BROWSERS).map(([name, version]) => [name, versionNumber(version)]));

/** Each feature that compiled CSS names, with its entry in MDN's data. */
function* featuresOf(css) {
  const { properties, selectors, types, "at-rules": atRules } = compat.css;
  for (const [, name, value] of css.matchAll(/[{;]([a-z][a-z-]*):([a-z-]*)(?=[^{}]*[;}])/g)) {
    if (OPTIONAL.includes(name) || OPTIONAL.includes(`${name}: ${value}`)) continue;
    yield [name, properties[name]];
    // The data has a prefixed property's values only under the plain name.
    if (!css.includes(`-webkit-${name}:`)) yield [`${name}: ${value}`, properties[name]?.[value]];
  }
  for (const [selector] of css.matchAll(/(?<=^|[{}])[^{}@;]+(?={)/g))
    for (const [whole, name] of selector.matchAll(/::?([a-z][a-z-]*)/g)) yield [whole, selectors[name]];
  for (const [whole, name] of css.matchAll(/([a-z][a-z-]*)\(/g)) yield [`${whole})`, types.color[name] ?? types[name]];
  for (const [whole, name] of css.matchAll(/@([a-z-]+)/g)) yield [whole, atRules[name]];
}

export function compileCss(filename, code = readFileSync(filename)) {
  const css = String(transform({ filename, code, targets, minify: true }).code);
  for (const [name, feature] of featuresOf(css)) {
    const browsers = browsersWithout(feature, { acceptsPrefix: true });
    if (browsers) throw new Error(`${filename}: ${name} does not work in ${browsers}.`);
  }
  return css;
}
