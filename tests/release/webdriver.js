// Drives a browser by the WebDriver protocol, which WebKitGTK and old versions of Firefox speak.
import { setTimeout } from "node:timers/promises";
import { startServer } from "./support.js";

export async function startBrowser(driver, capabilities) {
  const server = await startServer(driver, (port) => [`--port=${port}`]);
  let session = `${server}/session`;
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const { value } = await (
      await fetch(session + path, {
        method,
        headers: { "content-type": "application/json" },
        body: body && JSON.stringify(body),
      })
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  session += `/${(await send("", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
  await send("/timeouts", { script: 120_000 });
  await send("/window/rect", { width: 900, height: 860 });
  const evaluate = (act, ...args) => send("/execute/sync", { script: `return (${act})(...arguments)`, args });
  const perform = (type, actions) => send("/actions", { actions: [{ type, id: type, actions }] });
  const moveTo = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 50 });
  return {
    evaluate,
    visit: (url) => send("/url", { url }),
    screenshot: async () => Buffer.from(await send("/screenshot"), "base64"),
    /** With one point, it is a click. */
    drag: (from, ...rest) =>
      perform("pointer", [
        moveTo(from),
        { type: "pointerDown", button: 0 },
        ...rest.map(moveTo),
        { type: "pointerUp", button: 0 },
      ]),
    press: (value) =>
      perform(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value })),
      ),
    async until(act, ...args) {
      for (let tries = 0; !(await evaluate(act, ...args)); tries++, await setTimeout(100))
        if (tries > 600) throw new Error(`This never came true: ${act}`);
    },
    close: () => send("", undefined, "DELETE"),
  };
}
