// Functions for the `init` option, which run in a page before its own scripts.
import { ready } from "./figure.js";

/** Records the page's WebGL contexts, pictures drawn and WebAssembly memories. */
export function spyOnGraphics() {
  const { getContext } = HTMLCanvasElement.prototype;
  const { drawImage } = CanvasRenderingContext2D.prototype;
  const { instantiate } = WebAssembly;
  Object.assign(window, { contexts: [], memories: [], pictures: 0 });
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = kind === "webgl2" && window.hasNoWebGL ? null : getContext.call(this, kind, options);
    if (kind === "webgl2" && context) window.contexts.push(context);
    return context;
  };
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    window.pictures++;
    drawImage.apply(this, args);
  };
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    window.memories.push(instance.exports.memory);
    return instance;
  };
}

/** Switches off WebGL's draw calls, which in software cost more than all else. Pictures are then only a background. */
export function skipDrawCalls() {
  for (const name of ["drawElements", "drawElementsInstanced"]) WebGL2RenderingContext.prototype[name] = () => {};
}

/** Runs animations at ten times their speed, since each frame is costly without a GPU. */
export function fastClock() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request((now) => callback(10 * now));
}

/** Stops the clock of animation frames at `window.time`, so that a test can inspect each frame. */
export function manualClock() {
  const request = requestAnimationFrame;
  window.time = 0;
  window.requestAnimationFrame = (callback) => request(() => callback(window.time));
}

/** Sets the clock that `manualClock` has stopped. */
export async function setTime(page, time) {
  await page.evaluate((time) => (window.time = time), time);
  await ready(page);
}
