import assert from "node:assert/strict";
import { test } from "node:test";
import { atRest, drag, isGreen, isRed, isViolet, look, PHONE, press, read, setAttributes, touch } from "./harness.js";
import { site } from "./suite.js";

const PLANE = `<cubelab-expogo></cubelab-expogo><div style="height:200vh"></div>`;
const project = (page, x, y) => page.evaluate(([x, y]) => window.figure.project(x, y), [x, y]);
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

async function hover(page, x, y) {
  const at = await project(page, x, y);
  await page.mouse.move(at.x, at.y);
  await atRest(page);
  return at;
}

async function shiftClick(page, x, y) {
  const at = await project(page, x, y);
  await page.keyboard.down("Shift");
  await page.mouse.click(at.x, at.y);
  await page.keyboard.up("Shift");
  await page.mouse.move(0, 0);
  await atRest(page);
}

test("the cube is green where a path exists and red where none does", async () => {
  const page = await site.show(PLANE);
  for (const [x, y, colour, other] of [
    [2, 3, isGreen, isRed],
    [-1, -1, isRed, isGreen],
    [0, 0, isGreen, isRed],
    [4, -2, isRed, isGreen],
  ]) {
    const at = await hover(page, x, y);
    const picture = await look(page);
    assert.ok(picture.near(colour, at).length > 30, `(${x}, ${y})`);
    assert.equal(picture.near(other, at, 60).length, 0);
  }
});

test("shift-click draws the path through its landings and shows its letters", async () => {
  const page = await site.show(PLANE);
  const isMarked = async (picture, x, y) => picture.near(isViolet, await project(page, x, y)).length > 10;
  await shiftClick(page, 2, 3);
  assert.equal(await read(page, "path"), "SEN");
  assert.ok(await page.getByText("SEN", { exact: true }).isVisible());
  let picture = await look(page);
  for (const [x, y] of [
    [0, -1],
    [2, -1],
    [2, 3],
  ])
    assert.ok(await isMarked(picture, x, y), `(${x}, ${y})`);
  for (const [x, y] of [
    [-2, 1],
    [-2, -1],
    [4, -1],
  ])
    assert.ok(!(await isMarked(picture, x, y)), `(${x}, ${y})`);

  await shiftClick(page, -1, -1);
  assert.equal(await read(page, "path"), "IMPOSSIBLE");
  assert.ok(await page.getByText("IMPOSSIBLE", { exact: true }).isVisible());
  picture = await look(page);
  assert.ok(!(await isMarked(picture, 2, -1)));
});

test("orbit, pan and zoom move the plane, never pick, and leave picking exact", async () => {
  const page = await site.show(PLANE);
  const first = await project(page, 2, 3);
  await drag(page, { x: 200, y: 300 }, { x: 300, y: 330 });
  assert.ok(apart(first, await project(page, 2, 3)) > 20);

  const held = await project(page, 1, 1);
  await page.keyboard.down("Shift");
  await drag(page, held, { x: held.x - 80, y: held.y + 20 });
  await page.keyboard.up("Shift");
  assert.ok(apart(await project(page, 1, 1), { x: held.x - 80, y: held.y + 20 }) < 1);
  assert.equal(await read(page, "path"), "");

  const cell = async () => apart(await project(page, 0, 0), await project(page, 1, 0));
  const before = await cell();
  await page.mouse.wheel(0, 300);
  await atRest(page);
  assert.ok((await cell()) < 0.7 * before);
  await shiftClick(page, -2, -3);
  assert.equal(await read(page, "path"), "NWS");
  await press(page, "Reset the view");
  await atRest(page);
  assert.ok((await cell()) > 0.8 * before);
});

test("the wheel scrolls the page until the reader has clicked the figure", async () => {
  const page = await site.show(PLANE);
  await page.mouse.move(300, 200);
  await page.mouse.wheel(0, 50);
  await page.waitForFunction(() => scrollY === 50);
});

test("on a phone a tap picks and a pinch zooms", async () => {
  const page = await site.show(PLANE, PHONE);
  const at = await project(page, 3, 0);
  await page.touchscreen.tap(at.x, at.y);
  assert.equal(await read(page, "path"), "EE");
  const cell = async () => apart(await project(page, 0, 0), await project(page, 1, 0));
  const before = await cell();
  await touch(
    page,
    [
      { x: 150, y: 300 },
      { x: 80, y: 300 },
    ],
    [
      { x: 220, y: 300 },
      { x: 290, y: 300 },
    ],
  );
  assert.ok((await cell()) > 1.5 * before);
  assert.equal(await read(page, "path"), "EE");
});

test("the target attribute sets the path, and a wrong one keeps it", async () => {
  const page = await site.show(`<cubelab-expogo target="0,0"></cubelab-expogo>`);
  assert.equal(await read(page, "path"), "");
  await setAttributes(page, { target: "-2, -3" });
  assert.equal(await read(page, "path"), "NWS");
  await setAttributes(page, { target: "2.5,3" });
  assert.equal(await read(page, "path"), "NWS");
  assert.deepEqual((await page.evaluate(() => window.heard)).errors, ['target="2.5,3": "2.5" is not a whole number']);
});
