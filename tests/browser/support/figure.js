// Reads, sets and waits for `window.figure`, the first element of a test page.
import { FIGURES } from "./samples.js";

export const waitForFrames = (page, count) =>
  page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);

export const ready = (page) => page.evaluate(() => window.figure.ready);

export const allReady = (page) =>
  page.locator(FIGURES).evaluateAll((figures) => Promise.all(figures.map((figure) => figure.ready)));

export async function read(page, property) {
  await ready(page);
  return page.evaluate((name) => window.figure[name], property);
}

export async function setAttributes(page, attributes) {
  await page.evaluate((attributes) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) window.figure.removeAttribute(name);
      else window.figure.setAttribute(name, value);
    }
  }, attributes);
  await ready(page);
}

export const stage = (page) => page.getByRole("application").first();

export const alertText = (page) => page.getByRole("alert").innerText();

/** The messages of the figure's `error` events so far. */
export const errors = (page) => page.evaluate(() => window.events.errors);

/** Waits for every animation to end: an idle figure asks for no frames. */
export function waitForIdle(page) {
  return page.evaluate(async () => {
    await window.figure.ready;
    const request = window.requestAnimationFrame;
    let isBusy = true;
    window.requestAnimationFrame = (callback) => ((isBusy = true), request(callback));
    while (isBusy) {
      isBusy = false;
      for (let frame = 0; frame < 3; frame++) await new Promise(request);
    }
    window.requestAnimationFrame = request;
  });
}
