// The reader's drawings and import previews on nanobots.html, and what Share makes of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { model, voxelsOf } from "./support/nanobots.js";
import { Reader } from "./support/reader.js";
import { site } from "./support/suite.js";

const CUBE = `${[0, 1, 2, 3, 4, 5, 6, 7].map((at) => `v ${at & 1} ${(at >> 1) & 1} ${at >> 2}`).join("\n")}
f 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 1 3 4 2\nf 5 6 8 7\nf 3 7 8 4`;

/** The article's last figure, but on a model that is quick to plan. */
const open = () => Reader.open("nanobots.html#cubelab=own&model=arch&planner=sweep&view=1", "#own");
const count = async (reader) => Number(/^[\d,]+/.exec(await reader.text(".findings"))[0].replace(",", ""));
const isEditing = async (reader) => "edit" in (await reader.read("state"));

test("what is on show after New…, a stroke and Undo is what a reload shows, and Undo still works then", async () => {
  const reader = await open();
  await reader.press("Create");
  const stops = await reader.historyLength();
  await reader.type("ArrowUp Space PageUp Space");
  const room = await count(reader);
  assert.equal(await reader.historyLength(), stops, "strokes are no stops for Back");
  await reader.choose("Start from", "An empty cube of 9");
  await reader.type("ArrowUp Space");
  assert.equal(await count(await reader.reload()), 1);
  await reader.type("z z");
  assert.deepEqual([await count(await reader.reload()), await count(await reader.goTo("nanobots.html"))], [room, room]);
  await reader.type("z");
  assert.equal(await count(await reader.reload()), room - 1);
  await reader.type("Shift+Z");
  assert.equal(await count(reader), room);
});

test("an editor that opens while the page is reloading adds no stop for Back", async () => {
  const reader = await open();
  const { page } = reader;
  const stops = await reader.historyLength();
  let releaseEditor;
  const isReloading = new Promise((resolve) => (releaseEditor = resolve));
  await page.route("**/editor_bg*", (route) => isReloading.then(() => route.continue()));
  await page.route("**/nanobots.html", (route) => {
    releaseEditor();
    // A page that is reloading cannot be asked whether its editor has opened.
    setTimeout(() => route.continue(), 2000);
  });
  await Promise.all([page.waitForRequest("**/editor_bg*"), reader.button("Create").click()]);
  await reader.reload();
  assert.equal(await reader.historyLength(), stops);
});

test("a large drawing comes back, and a link to a model is not covered by it", async () => {
  const reader = await open();
  await reader.choose("Model", "pagoda");
  await reader.press("Create");
  await reader.choose("Start from", "The model on show");
  const pagoda = await count(reader);
  await reader.type("e ArrowUp Space");
  assert.deepEqual([await count(reader), await count(await reader.reload())], [pagoda - 1, pagoda - 1]);
  assert.ok(reader.page.url().length < 200, reader.page.url());

  const link = "nanobots.html#cubelab=own&model=pagoda&step=50&planner=sweep";
  for (const visitor of [await reader.goTo(link), await reader.newTab(`${link}&v=1`)])
    assert.deepEqual([await isEditing(visitor), await visitor.read("step")], [false, 50]);
  await reader.page.bringToFront();
  await reader.press("Create");
  assert.equal(await count(reader), pagoda - 1);
});

test("two tabs draw on one drawing, and a shared one is kept beside it with its layer", async () => {
  const a = await open();
  await a.press("Create");
  await a.choose("Start from", "An empty cube of 9");
  await a.type("ArrowUp Space");
  await a.figure.getByRole("slider", { name: "Layer" }).fill("1");
  const link = await a.share();
  await a.type("ArrowUp PageUp Space");
  const b = await a.newTab("nanobots.html");
  await b.type("ArrowUp ArrowLeft Space");
  await a.page.waitForFunction(() => window.figure.state.model.endsWith("~3"));

  await b.goTo(link);
  assert.deepEqual([await count(b), (await b.read("state")).layer, await b.isVisiting()], [1, "1", true]);
  await b.type("ArrowUp Space");
  await b.press("Back to mine");
  assert.equal(await count(b), 3);
  await b.choose("Start from", /Custom model, 2 voxels/);
  assert.equal(await count(b), 2);
});

test("an import and a word come back with their settings, by a reload, by Back and by Share", async () => {
  const reader = await open();
  const preview = async (reader) => [
    await count(reader),
    await reader.text(".tabs [aria-pressed=true]"),
    await reader.menu("Fill").inputValue(),
  ];
  await reader.openFiles({ "cube.obj": CUBE });
  await reader.figure.getByRole("slider", { name: "Resolution" }).fill("8");
  await reader.choose("Fill", "shell");
  const shell = [6 ** 3 - 4 ** 3, "Import", "shell"];
  assert.deepEqual(await preview(await reader.reload()), shell);
  const links = [await reader.share()];
  await reader.press("Word");
  await reader.figure.getByRole("textbox", { name: "Word" }).fill("Hi");
  const word = await preview(reader);
  links.push(await reader.share());
  assert.deepEqual(await preview(await reader.reload()), word);
  assert.deepEqual(await preview(await reader.back()), shell);
  await reader.press("Build it");
  await (await reader.goTo("nanobots.html")).showTab("Files");
  assert.equal(voxelsOf((await reader.download("Download the model as .mdl")).bytes).length, shell[0]);

  const visitor = await Reader.open(links[0], "#own");
  assert.deepEqual([await preview(visitor), await preview(await visitor.goTo(links[1]))], [shell, word]);
  assert.equal(await visitor.figure.getByRole("textbox", { name: "Word" }).inputValue(), "Hi");
});

test("Share hands over a file that is too large for a snippet, and its advice works in the iframe", async () => {
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) % 60;
  const columns = Array.from({ length: 110 ** 2 }, (_, at) => [1 + (at % 110), 1 + Math.floor(at / 110), random()]);
  const spikes = model(
    112,
    columns.flatMap(([x, z, top]) => Array.from({ length: top }, (_, y) => [x, y, z])),
  );
  const reader = await open();
  await reader.openFiles({ "spikes.mdl": spikes });
  await reader.press("Create");
  await reader.choose("Start from", "The model on show");
  const voxels = await count(reader);
  await reader.button("Share").click();
  await reader.press("Iframe");
  assert.match(await reader.text(".snippet p"), /Download that and put it beside cubelab\.js/);
  const { name, bytes } = await reader.download(/^Download spikes/);
  const iframe = await reader.figure.getByRole("textbox", { name: "Iframe" }).inputValue();
  site.files.set(name, bytes).set("blog/post.html", `<!doctype html><link rel="icon" href="data:,">${iframe}`);
  await reader.page.goto(`${site.url}blog/post.html`);
  await reader.page
    .frameLocator("iframe")
    .getByText(`${voxels.toLocaleString("en")} voxels`)
    .waitFor();
});

test("Share starts from the figure's theme and controls, and its theme reaches the PNG", async () => {
  site.files.set(
    "post.html",
    `<!doctype html><link rel="icon" href="data:,"><script type="module" src="cubelab.js"></script>
    <cubelab-expogo target="2,3" theme="dark" controls="no-legend"></cubelab-expogo>`,
  );
  const reader = await Reader.open("post.html", "body > cubelab-expogo");
  assert.match(await reader.share("Element"), /theme="dark" controls="no-legend"/);
  await reader.button("Share").click();
  const corner = async () => PNG.sync.read((await reader.download("Save as PNG")).bytes).data[0];
  assert.ok((await corner()) < 80);
  await reader.menu("Theme").selectOption("light");
  assert.ok((await corner()) > 180);
  await reader.page.keyboard.press("Escape");
  assert.equal(await reader.figure.locator(".card").first().getAttribute("data-theme"), "dark");
});
