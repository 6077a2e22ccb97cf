// Checks of layout and accessibility.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** How the figure of a bare page fails to fit: by being too wide, or by short words that break across lines. */
export function layoutFaults(page) {
  return page.locator(".card").evaluate((card) => {
    const faults = card.scrollWidth > card.clientWidth ? ["too wide"] : [];
    const [texts, range] = [document.createTreeWalker(card, NodeFilter.SHOW_TEXT), new Range()];
    while (texts.nextNode()) {
      for (const { 0: word, index } of texts.currentNode.data.matchAll(/\b\w{2,12}\b/g)) {
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        if (range.getClientRects().length > 1) faults.push(word);
      }
    }
    return faults;
  });
}

/** What axe finds wrong with the figure of a bare page, or with all of any other page. */
export async function accessibilityFaults(page) {
  if (await page.evaluate(() => !window.axe))
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const violations = await page.evaluate(
    async () => (await window.axe.run(window.figure ?? document, { resultTypes: ["violations"] })).violations,
  );
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
