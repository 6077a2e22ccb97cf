import { waitForIdle } from "./figure.js";

export const PLANE = `<cubelab-expogo></cubelab-expogo><div style="height:200vh"></div>`;
export const project = (page, x, y) => page.evaluate(([x, y]) => window.figure.project(x, y), [x, y]);
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export async function hover(page, x, y) {
  const at = await project(page, x, y);
  await page.mouse.move(at.x, at.y);
  await waitForIdle(page);
  return at;
}

export async function shiftClick(page, x, y) {
  const at = await project(page, x, y);
  await page.keyboard.down("Shift");
  await page.mouse.click(at.x, at.y);
  await page.keyboard.up("Shift");
  await page.mouse.move(0, 0);
  await waitForIdle(page);
}

export const explanation = (page) => page.getByRole("group", { name: "Explanation" }).innerText();

export const targetField = (page) => page.getByRole("textbox", { name: "Target" });

export async function typeTarget(page, text) {
  await targetField(page).fill(text);
  await page.keyboard.press("Enter");
  await waitForIdle(page);
}

/** The width in pixels of a square this many cells wide, at (x, y). */
export async function widthOf(page, cells, x = 0, y = 0) {
  return distance(await project(page, x, y), await project(page, x + cells, y));
}
