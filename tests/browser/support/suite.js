import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { Site } from "./site.js";

/** One browser for a file's tests. Any uncaught error in a page fails the test that caused it. */
export const site = await Site.start([
  // With no graphics card, only WebGL is worth emulating: plain compositing takes a fifth less time.
  "--disable-gpu-compositing",
  // Multisampling in software is costly, and no test depends on smooth edges.
  "--webgl-antialiasing-mode=none",
]);

// A test that failed may have left its page in any state.
afterEach(async (t) => assert.deepEqual(await site.closePages({ keepsShared: t.passed }), []));
after(() => site.stop());
