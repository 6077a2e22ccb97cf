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

/** The name and size of each control that can be seen. A checkbox or a file input is as large as its label. */
export function shownControls(page) {
  return page.locator("button, select, input, textarea").evaluateAll((controls) =>
    controls
      .map((control) => (control.matches("[type=checkbox], [type=file]") ? control.labels[0] : control))
      .filter((control) => control.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
      .map((control) => {
        const { width, height } = control.getBoundingClientRect();
        return { name: control.ariaLabel ?? (control.labels?.[0] ?? control).textContent.trim(), width, height };
      }),
  );
}

/** The text that is cut short in the figure of a bare page. Lists, panels and rows of bits may scroll. */
export function clippedText(page) {
  return page.locator(".card").evaluate((card) => {
    const ruler = document.createElement("canvas").getContext("2d");
    const isClipped = (element) => {
      const { font, paddingLeft, paddingRight, overflowX } = getComputedStyle(element);
      if (element.matches("select")) {
        ruler.font = font;
        const room = element.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        return ruler.measureText(element.selectedOptions[0].text).width > room + 1;
      }
      if (overflowX === "visible" && !element.matches("button")) return false;
      const isTooTall = element.scrollHeight > element.clientHeight + 1 && !element.matches(".sheet, .answers");
      return isTooTall || element.scrollWidth > element.clientWidth + 1;
    };
    return [...card.querySelectorAll("*:not(svg, svg *, canvas, textarea, .bits, .unseen)")]
      .filter((element) => element.checkVisibility({ opacityProperty: true }) && isClipped(element))
      .map((element) => `${element.localName}.${element.className}: ${element.value || element.innerText}`);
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
