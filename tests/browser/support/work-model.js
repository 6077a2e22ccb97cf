// A model-based test of the reader's work. It runs random actions and navigations on a page with the site's script,
// and its model remembers whatever the figure has shown as done. All of that must stay, and stay reachable.
import fc from "fast-check";
import assert from "node:assert/strict";
import { checked } from "./checker.js";
import { model, TOWERS } from "./nanobots.js";
import { Reader } from "./reader.js";
import { site } from "./suite.js";

const PAGE = "work.html";

/** `run` gets the reader whose tab is in front, and the model's `work`. */
const action = (name, run, isPossible = () => true) => ({ name, run, isPossible });
const has = (name) => (reader) => reader.button(name).isVisible();

const TILES = {
  markup: `<cubelab-tiles id="it" size="3"></cubelab-tiles>`,
  link: "game=2048&start=1~2048~4x4~pair~0~0~7.8.8.YsB",
  /** The piece of work on show, and its value. */
  async onShow(reader) {
    const { game, start } = await reader.read("state");
    if (!start) return undefined;
    const best = /Best\s+([\d,]+)/i.exec(await reader.text(".stats"))[1];
    const canUndo = (await reader.button("Undo").getAttribute("aria-disabled")) === "false";
    // A reload may deal another opening, so long as nobody has played this one.
    const value = !canUndo && start.endsWith(".0.0.") ? { best } : { start, best, canUndo };
    const isShared = (await reader.menu("Game").inputValue()).startsWith("shared");
    return { key: isShared ? "shared" : `${game} ${start.split("~")[2]}`, value };
  },
  edits: [
    ...["a s d", "w d s a"].map((keys) => action(`play ${keys}`, (reader) => reader.type(keys), has("Undo"))),
    action("undo", (reader) => reader.type("z"), has("Undo")),
    action("new game", (reader) => reader.press("New game"), has("Undo")),
  ],
  settings: [
    ...["2048", "threes", "987"].map((game) => action(`choose ${game}`, (reader) => reader.choose("Game", game))),
    ...["Play", "Change"].map((mode) => action(`mode ${mode}`, (reader) => reader.showMode(mode))),
  ],
  async find(reader, key) {
    const [game, size] = key.split(" ");
    await reader.showMode("Play");
    if (key === "shared") return reader.choose("Game", /^2048, (at|shared)/);
    await reader.choose("Game", game);
    await reader.press("Options");
    for (const side of ["Columns", "Rows"]) await reader.choose(side, size[0]);
    await reader.press("Options");
  },
};

async function aim(reader, target) {
  await reader.figure.getByRole("textbox", { name: "Target" }).fill(target);
  await reader.page.keyboard.press("Enter");
}

const casesField = (reader) => reader.figure.getByRole("textbox", { name: "Code Jam input" });

const EXPOGO = {
  markup: `<cubelab-expogo id="it" mode="try" target="-9,4"></cubelab-expogo>`,
  link: "target=-9,4&mode=try&jumps=W",
  async onShow(reader) {
    const { mode, target, jumps = "" } = await reader.read("state");
    const isShared = target === "-9,4" && /[&#]jumps=W/.test(reader.page.url());
    if (mode === "cases") return { key: "cases", value: await casesField(reader).inputValue() };
    return mode === "try" ? { key: isShared ? "shared" : target, value: jumps } : undefined;
  },
  edits: [
    ...["ArrowUp", "ArrowLeft", "ArrowRight", "Backspace"].map((key) =>
      action(key, (reader) => reader.type(key), has("North")),
    ),
    ...["1\n2 3", "2\n0 1\n4 4"].map((text) =>
      action(
        "paste",
        (reader) => casesField(reader).fill(text),
        (reader) => casesField(reader).isVisible(),
      ),
    ),
  ],
  settings: [
    ...["-9,4", "14,9"].map((target) => action(`aim at ${target}`, (reader) => aim(reader, target))),
    ...["Try it", "Path", "Code Jam"].map((mode) => action(`mode ${mode}`, (reader) => reader.showMode(mode))),
  ],
  async find(reader, key) {
    if (key === "shared") return reader.goTo(`${PAGE}#cubelab=it&${this.link}&v=1`);
    if (await reader.isVisiting()) await reader.press("Back to mine");
    await reader.showMode(key === "cases" ? "Code Jam" : "Try it");
    if (key !== "cases") await aim(reader, key);
  },
};

/** Each trace has its own number of steps, by which it is known. */
const FILES = {
  towers: { steps: 11, files: { "towers.mdl": TOWERS.model, "towers.nbt.txt": TOWERS.trace } },
  dot: { steps: 3, files: { "dot.mdl": model(4, [[1, 0, 1]]), "dot.nbt.txt": "Wait; Fill 1 0 1; Halt" } },
};
const isReplaying = has("Create");
const isDrawing = has("Erase");

const NANOBOTS = {
  markup: `<cubelab-nanobots id="it" model="voxels~1~5~GDHDMDHD~~~6" planner="pillars"></cubelab-nanobots>`,
  link: "model=voxels~1~7~~~~0&edit",
  /** A drawing is known by the size of its cube. */
  async onShow(reader) {
    const { model, edit } = await reader.read("state");
    if (edit !== undefined) return { key: `drawing ${model.split("~")[2]}`, value: model };
    const [, name] = /^Trace: (\w+)/.exec(await reader.text(".credit")) ?? [];
    return name && { key: name, value: name };
  },
  edits: [
    ...["ArrowUp Space", "ArrowLeft ArrowLeft Space"].map((keys) =>
      action(`draw ${keys}`, (reader) => reader.type(keys), isDrawing),
    ),
    // An Undo with no stroke left would go to another drawing, and change none.
    action("stroke and undo", (reader) => reader.type("PageUp PageUp Space PageUp Space z"), isDrawing),
    ...Object.entries(FILES).map(([name, { files }]) =>
      action(`open ${name}`, (reader) => reader.openFiles(files), isReplaying),
    ),
  ],
  settings: [
    action("create", (reader) => reader.press("Create"), isReplaying),
    action("back to the replay", (reader) => reader.press("Back to the replay"), isDrawing),
    ...[9, 21].map((side) =>
      action(
        `new cube of ${side}`,
        (reader) => reader.choose("Start from", `An empty cube of ${side}`),
        async (reader, work) => !work.seen.has(`drawing ${side}`) && isDrawing(reader),
      ),
    ),
    action(
      "lightning",
      async (reader) => (
        await reader.showTab("Files"),
        reader.figure.getByRole("checkbox", { name: "Lightning" }).click()
      ),
      isReplaying,
    ),
    action(
      "race",
      async (reader) => (await reader.showTab("Plan"), reader.choose("Race against", "worms")),
      isReplaying,
    ),
    action("plan", async (reader) => (await reader.showTab("Plan"), reader.choose("Planner", "best")), isReplaying),
  ],
  /** Every energy and verdict on show must be what the checker makes of the downloads. */
  async verify(reader) {
    if (!(await isReplaying(reader)) || (await reader.read("steps")) === 0) return;
    await reader.showTab("Files");
    const [target, { rules }] = [
      (await reader.download("Download the model as .mdl")).bytes,
      await reader.read("state"),
    ];
    const captions = await reader.figure.locator(".caption").all();
    const results = [];
    for (const caption of captions.length > 0 ? captions : [undefined]) {
      await caption?.dispatchEvent("click");
      const trace = (await reader.download("Download .nbt")).bytes;
      const result = checked({ target, trace, isLightning: rules === "lightning" });
      await reader.page.evaluate(() => window.figure.seek(Infinity));
      assert.equal(await reader.read("energy"), result.energy);
      assert.equal(/fails/.test(await reader.text(".step")), result.fault !== undefined);
      results.push(result);
    }
    for (const [index, caption] of captions.entries()) {
      const wins = results.every(({ fault }) => !fault) && results[index].energy < results[1 - index].energy;
      assert.equal(/wins/.test(await caption.innerText()), wins);
    }
  },
  async find(reader, key, value) {
    if (!key.startsWith("drawing")) {
      if (await isDrawing(reader)) await reader.press("Back to the replay");
      await reader.choose("Model", new RegExp(`^${key} · ${key}`));
      const { rules, compare } = await reader.read("state");
      if (rules === undefined && compare === undefined) assert.equal(await reader.read("steps"), FILES[key].steps);
      return;
    }
    if (await isReplaying(reader)) await reader.press("Create");
    const options = await reader
      .menu("Start from")
      .locator("optgroup option")
      .evaluateAll((all) => all.map(({ value }) => value));
    for (const option of options)
      if ((await this.onShow(reader)).value !== value) await reader.choose("Start from", option);
  },
};

export const SUBJECTS = { tiles: TILES, expogo: EXPOGO, nanobots: NANOBOTS };

/** Each returns the reader whose tab is then in front. */
function navigations({ link }) {
  const stay = async (reader) => (reader.page.url().includes(PAGE) ? reader.settle() : reader.goTo(PAGE));
  const switchTab = async (reader, work) => {
    const other = work.tabs.find((tab) => tab !== reader) ?? (await reader.newTab());
    work.tabs = [other, reader];
    await other.page.bringToFront();
    return other.settle();
  };
  return [
    action("reload", (reader) => reader.reload()),
    action("Back", async (reader) => (await reader.page.goBack(), stay(reader))),
    action("Forward", async (reader) => (await reader.page.goForward(), stay(reader))),
    action("other tab", switchTab),
    action("plain page", (reader) => reader.goTo(PAGE)),
    action("shared link", (reader) => reader.goTo(`${PAGE}#cubelab=it&${link}&v=1`)),
    action("leave the visit", (reader) => reader.press(/^Back to (mine|my game)/), has(/^Back to (mine|my game)/)),
  ];
}

/** Whatever is on show must be as the reader last left it. */
async function verify(subject, reader, work) {
  const { key, value } = (await subject.onShow(reader)) ?? {};
  work.seen.add(key);
  if (work.done.has(key)) assert.deepEqual(value, work.done.get(key), key);
}

/** Runs the action with a reload that starts `delay` ms after its first input, whatever the figure is doing by then. */
async function interrupted(reader, delay, run) {
  await reader.page.evaluate((delay) => {
    const armed = new AbortController();
    const reload = () => (armed.abort(), setTimeout(() => location.reload(), delay));
    for (const type of ["input", "click", "keydown"])
      addEventListener(type, reload, { capture: true, signal: armed.signal });
  }, delay);
  const cutShort = (error) => assert.match(error.message, /destroyed|navigat|detached|Timeout/);
  reader.page.setDefaultTimeout(3000);
  await Promise.all([reader.page.waitForEvent("load", { timeout: 60_000 }), run().catch(cutShort)]);
  reader.page.setDefaultTimeout(30_000);
  await reader.settle();
}

/** After an edit, the work that is on show counts as done. */
function command(subject, { name, run, isPossible }, { isEdit = false, reloadDelay } = {}) {
  return {
    check: () => true,
    toString: () => name + (reloadDelay === undefined ? "" : `, with a reload after ${reloadDelay} ms`),
    async run(work) {
      const [reader] = work.tabs;
      if (!(await isPossible(reader, work))) return;
      const before = await subject.onShow(reader);
      if (reloadDelay === undefined) await run(reader, work);
      else await interrupted(reader, reloadDelay, () => run(reader, work));
      const after = await subject.onShow(work.tabs[0]);
      if (isEdit && after && JSON.stringify(after) !== JSON.stringify(before)) work.done.set(after.key, after.value);
      await verify(subject, work.tabs[0], work);
      await subject.verify?.(work.tabs[0]);
    },
  };
}

/** Runs `runs` random sequences of up to `length` commands, and then finds each piece of work from a plain page. */
export async function checkWork(subject, { runs, length, seed }) {
  site.files.set(
    PAGE,
    `<!doctype html><link rel="icon" href="data:,">${subject.markup}
    <script type="module" src="cubelab.js"></script><script type="module" src="site.js"></script>`,
  );
  const oneOf = (actions, options) => fc.constantFrom(...actions.map((action) => command(subject, action, options)));
  const anyCommand = fc.oneof(
    { arbitrary: oneOf(subject.edits, { isEdit: true }), weight: 4 },
    { arbitrary: oneOf(subject.settings), weight: 3 },
    ...[0, 40].map((reloadDelay) => ({
      arbitrary: fc.oneof(
        oneOf(subject.settings, { reloadDelay }),
        oneOf(subject.edits, { isEdit: true, reloadDelay }),
      ),
      weight: 1,
    })),
    { arbitrary: oneOf(navigations(subject)), weight: 4 },
  );
  const property = fc.asyncProperty(
    fc.array(anyCommand, { minLength: length >> 1, maxLength: length, size: "max" }),
    async (commands) => {
      const reader = await Reader.open(PAGE, "#it", { viewport: { width: 520, height: 680 } });
      const work = { tabs: [reader], done: new Map(), seen: new Set() };
      try {
        await fc.asyncModelRun(() => ({ model: work, real: undefined }), commands);
        const finder = await reader.newTab(PAGE);
        for (const [key, value] of work.done) {
          await subject.find(finder, key, value);
          assert.deepEqual(await subject.onShow(finder), { key, value });
        }
      } finally {
        await reader.page.context().close();
      }
    },
  );
  // Each attempt to shrink would take as long as a run.
  await fc.assert(property, { numRuns: runs, seed, endOnFailure: true, includeErrorInReport: true });
}
