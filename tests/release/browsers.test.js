// The example post and the whole figures in WebKitGTK and in the oldest supported Firefox, and the text in an older one.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { FIGURES, SAMPLES } from "../browser/support/samples.js";
import { Site } from "../browser/support/site.js";
import { tool } from "./support.js";
import { startBrowser } from "./webdriver.js";

const ARROW_LEFT = "\ue012";

const site = await Site.serve();
after(() => site.stop());

const startFirefox = (version) =>
  startBrowser(tool("geckodriver"), {
    "moz:firefoxOptions": {
      binary: tool(`firefox-${version}`, "FirefoxApp/firefox"),
      prefs: { "webgl.force-enabled": true },
    },
  });

/** Runs in the page. Gives each figure's height, its error if it has one, and the number of colours on its stage. */
async function inspect(selector) {
  const figures = [...document.querySelectorAll(selector)];
  await Promise.all(figures.map((figure) => customElements.whenDefined(figure.localName).then(() => figure.ready)));
  return figures.map(({ shadowRoot, offsetHeight }) => {
    const canvas = shadowRoot.querySelector("canvas[tabindex]");
    const pixels = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    const colours = pixels && new Set(new Uint32Array(pixels.buffer)).size;
    return { height: offsetHeight, alert: shadowRoot.querySelector("[role=alert]")?.textContent, colours };
  });
}

/** Runs in the page. Scrolls to an element, or to a part inside it, and gives its centre. */
function centreOf(selector, part) {
  const host = document.querySelector(selector);
  host.scrollIntoView({ block: "center" });
  const { x, y, width, height } = (part ? host.shadowRoot.querySelector(part) : host).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

async function assertAllDraw(browser, count) {
  const figures = await browser.evaluate(inspect, FIGURES);
  const faulty = figures.filter(({ height, alert, colours }) => height < 50 || alert || (colours ?? 99) < 20);
  assert.deepEqual([figures.length, faulty], [count, []]);
  return figures;
}

for (const [name, start] of Object.entries({
  WebKitGTK: () => startBrowser("WebKitWebDriver", {}),
  "Firefox 115": () => startFirefox(115),
})) {
  test(name, async (t) => {
    const browser = await start();
    t.after(() => browser.close());

    await t.test("the example post draws, and its keys, values and story work", async () => {
      await browser.visit(`${site.url}examples/post.html`);
      await assertAllDraw(browser, 12);
      await browser.drag(await browser.evaluate(centreOf, "#three"));
      await browser.press(ARROW_LEFT);
      assert.deepEqual(await browser.evaluate(() => document.querySelector("#three").board), [[4, 2, 0]]);
      const [x, y] = await browser.evaluate(centreOf, "[for=coins][name=amount]");
      await browser.drag([x, y], [x + 10, y], [x + 30, y]);
      await browser.until(() => document.querySelector("[for=coins][name=coins]").textContent === "4");
      await browser.evaluate(centreOf, `[data-state="step=0"]`);
      await browser.until(() => document.querySelector("#rook").step === 0);
    });

    await t.test(
      "whole figures have their size and a dark page's colours, and the layer slider and Share work",
      async () => {
        const figures = SAMPLES.nanobots.replace(">", ` controls="all legend">`) + SAMPLES.expogo + SAMPLES.tiles;
        site.files.set(
          "dark.html",
          `<!doctype html><script type="module" src="cubelab.js"></script><body style="background:#111;color:#ddd">${figures}`,
        );
        await browser.visit(`${site.url}dark.html`);
        assert.deepEqual(
          (await assertAllDraw(browser, 3)).map(({ height }) => height),
          [660, 600, 640],
        );
        const { data, width } = PNG.sync.read(await browser.screenshot());
        // The dark theme's paper, which is #14171f.
        const corner = 4 * (100 * width + 100);
        assert.deepEqual([...data.subarray(corner, corner + 3)], [0x14, 0x17, 0x1f]);
        const layerAt = async (down) => {
          const [x, y] = await browser.evaluate(centreOf, "cubelab-nanobots", ".layer-slider input");
          await browser.drag([x, y + down]);
          return Number(await browser.evaluate(() => document.querySelector("cubelab-nanobots").state.layer));
        };
        assert.ok((await layerAt(60)) < (await layerAt(-20)));
        await browser.drag(await browser.evaluate(centreOf, "cubelab-nanobots", "[aria-label=Share]"));
        await browser.until(() => {
          const dialog = document
            .querySelector("cubelab-nanobots")
            .shadowRoot.querySelector(".dialog-holder")?.shadowRoot;
          return dialog?.querySelector("textarea").value.includes(`trace="data:`);
        });
      },
    );
  });
}

test("Firefox 110 gets each figure's text", async (t) => {
  const browser = await startFirefox(110);
  t.after(() => browser.close());
  await browser.visit(`${site.url}examples/post.html`);
  const text = await browser.evaluate(() => document.querySelector("#hops").shadowRoot.textContent);
  assert.match(text, /^The jumps from the origin to the target \(This figure needs Safari 16.4/);
});
