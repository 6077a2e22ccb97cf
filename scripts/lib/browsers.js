// The oldest browsers that Cubelab supports, and what they have according to MDN's data.
import { createRequire } from "node:module";

export const BROWSERS = { safari: "16.4", chrome: "111", firefox: "115" };

export const compat = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** A version as one number that sorts correctly, in the form that Lightning CSS takes. */
export function versionNumber(version) {
  const [major, minor = 0] = String(version).match(/\d+/g)?.map(Number) ?? [0x7fff];
  return (major << 16) | (minor << 8);
}

/** Names the supported browsers that lack `feature`, an entry of `compat`. Empty if all have it, or it is unknown. */
export function browsersWithout(feature, { acceptsPrefix = false } = {}) {
  const isLacking = ([browser, oldest]) => {
    const covers = ({ version_added: added, version_removed: removed, flags, prefix, alternative_name: alias }) =>
      versionNumber(added) <= versionNumber(oldest) &&
      (!removed || versionNumber(removed) > versionNumber(oldest)) &&
      !flags &&
      (acceptsPrefix || !(prefix ?? alias));
    return ![feature.__compat.support[browser] ?? []].flat().some(covers);
  };
  const lacking = feature?.__compat ? Object.entries(BROWSERS).filter(isLacking) : [];
  return lacking.map((entry) => entry.join(" ")).join(", ");
}
