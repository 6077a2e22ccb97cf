// What the Expogo plane looks like, and where its camera goes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { distance, project, shiftClick, widthOf } from "./support/expogo.js";
import { read, setAttributes, stage, waitForIdle } from "./support/figure.js";
import { drag, press } from "./support/input.js";
import { isGreen, isRed, isViolet, screenshot } from "./support/pixels.js";
import { PHONE } from "./support/samples.js";
import { site } from "./support/suite.js";

const mount = (attributes, options) => site.mount(`<cubelab-expogo ${attributes}></cubelab-expogo>`, options);
const projectAll = (page, cells) => Promise.all(cells.map(([x, y]) => project(page, x, y)));
const brightness = ([r, g, b]) => (r + g + b) / 3;

/** How far beside the middle half of the line from `from` to `to` the furthest of `pixels` is, in its lengths. */
function bulge(pixels, from, to) {
  const [dx, dy, squared] = [to.x - from.x, to.y - from.y, distance(from, to) ** 2];
  const beside = pixels
    .filter(({ x, y }) => Math.abs(((x - from.x) * dx + (y - from.y) * dy) / squared - 0.5) < 0.25)
    .map(({ x, y }) => Math.abs((x - from.x) * dy - (y - from.y) * dx) / squared);
  return Math.max(0, ...beside);
}

/** Whether each cell has a landing's colour on it, within the canvas. */
async function showsLandings(page, cells) {
  const [picture, box] = [await screenshot(page), await stage(page).boundingBox()];
  const isInside = ({ x, y }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  return (await projectAll(page, cells)).every((at) => isInside(at) && picture.near(isViolet, at, 9).length > 40);
}

test("a hop is an open arc with a shadow on the floor, even when it is seen from one end", async () => {
  for (const [angles, colorScheme] of [
    ["0,40", "light"],
    ["180,55", "light"],
    ["90,35", "dark"],
  ]) {
    const page = await mount(`target="0,7" step="1" camera="${angles},14,0,0,4.5"`, { colorScheme });
    const [from, middle, to] = await projectAll(page, [
      [0, 3],
      [0, 5],
      [0, 7],
    ]);
    const before = await screenshot(page);
    await setAttributes(page, { step: "3" });
    const after = await screenshot(page);
    const isShaded = (colour, at) =>
      brightness(colour) < 0.88 * brightness(before.at(at)) && colour[2] - colour[0] < 35;
    // The rim of the tube is darker than the floor too.
    const shadow = after.near(isShaded, middle, 60).filter((at) => after.near(isViolet, at, 3).length === 0);
    assert.ok(shadow.length > 300, `${shadow.length} pixels of shadow from ${angles}`);
    const isTube = ([r, g, b]) => b > g + 70 && b > r + 50;
    const tube = after.near(isTube, middle, distance(from, to) / 2);
    assert.ok(tube.length > 500 && bulge(tube, from, to) > 0.2, `a bulge of ${bulge(tube, from, to)} from ${angles}`);
  }
});

test("the camera comes back in for a nearer target", async () => {
  const input = encodeURIComponent("2\n2 3\n1000000000 -999999999");
  const page = await mount(`mode="cases" cases="data:text/plain,${input}"`);
  for (const name of [/^Case #2:/, /^Case #1:/]) {
    await page.getByRole("button", { name }).click();
    await waitForIdle(page);
  }
  assert.ok((await widthOf(page, 1)) > 25);
  assert.ok(
    await showsLandings(page, [
      [0, -1],
      [2, -1],
      [2, 3],
    ]),
  );
});

test("the camera stays close when a neighbour of a far target is picked", async () => {
  const far = 1e12;
  const page = await mount(`target="${far},1" camera="30,45,20,${far},0,1"`);
  const before = await project(page, far + 2, -1);
  await shiftClick(page, far + 2, -1);
  assert.equal((await read(page, "state")).target, `${far + 2},-1`);
  assert.ok(distance(before, await project(page, far + 2, -1)) < 1);
  assert.ok(await showsLandings(page, [[far + 2, -1]]));
});

test("a fitted path is large, and lies under no control, as the figure changes size", async () => {
  const page = await mount(`target="14,9"`);
  for (const [target, width] of [
    ["14,9", 900],
    ["14,9", 340],
    ["1000,-777", 340],
    ["-30,-1", 340],
  ]) {
    await page.setViewportSize({ width, height: 700 });
    await setAttributes(page, { target });
    await waitForIdle(page);
    const { covered, span } = await stage(page).evaluate((canvas) => {
      const [box, context] = [canvas.getBoundingClientRect(), canvas.getContext("2d")];
      const { data, width, height } = context.getImageData(0, 0, canvas.width, canvas.height);
      const controls = [...canvas.getRootNode().querySelectorAll("button, select, [data-overlay]")];
      const boxes = controls.map((control) => control.getBoundingClientRect());
      const [columns, rows] = [new Set(), new Set()];
      let covered = 0;
      for (let index = 0; index < width * height; index++) {
        if (data[4 * index + 2] < data[4 * index + 1] + 90) continue;
        const [x, y] = [box.x + (index % width), box.y + Math.floor(index / width)];
        if (boxes.some(({ left, right, top, bottom }) => x > left && x < right && y > top && y < bottom)) covered++;
        columns.add(x);
        rows.add(y);
      }
      return { covered, span: Math.max(columns.size / width, rows.size / height) };
    });
    assert.ok(covered === 0 && span > 0.5, `${target} at ${width} px: ${covered} covered, a span of ${span}`);
  }
});

test("halving's red arc is open and in sight, whichever way it goes", async () => {
  for (const [target, x, y] of [
    ["2,3", 0, 1],
    ["-2,-3", 0, -1],
    ["3,2", 1, 0],
    ["-3,-2", -1, 0],
  ]) {
    const page = await mount(`target="${target}" mode="halving"`);
    const [from, middle, to] = await projectAll(page, [
      [0, 0],
      [x / 2, y / 2],
      [x, y],
    ]);
    const beads = (await screenshot(page)).near(isRed, middle, 0.5 * distance(from, to));
    assert.ok(bulge(beads, from, to) > 0.3, `a bulge of ${bulge(beads, from, to)} for ${target}`);
  }
});

test("a click takes the nearest landing, where they are closer together than a finger is wide", async () => {
  const page = await mount(`target="-3,-20" mode="try"`, { reducedMotion: "reduce" });
  await press(page, "Hint");
  await setAttributes(page, { camera: "34,41,60,0,0,-8" });
  await waitForIdle(page);
  const [west, north] = await projectAll(page, [
    [-1, 0],
    [0, 1],
  ]);
  assert.ok(distance(west, north) < 20);
  assert.ok((await screenshot(page)).near(isGreen, west, 7).length > 5);
  await page.mouse.click(west.x, west.y);
  assert.equal((await read(page, "state")).jumps, "W");
});

test("the flat view has square cells with north up, is panned by a drag, and comes back from the state", async () => {
  const page = await mount(`target="2,3" flat`, PHONE);
  const cells = [
    [0, 0],
    [2, 0],
    [0, 2],
  ];
  const [origin, east, north] = await projectAll(page, cells);
  const side = east.x - origin.x;
  assert.ok(side > 50 && distance(east, { x: origin.x + side, y: origin.y }) < 1);
  assert.ok(distance(north, { x: origin.x, y: origin.y - side }) < 1);

  await drag(page, north, { x: north.x + 40, y: north.y + 30 });
  const moved = await projectAll(page, cells);
  assert.ok(distance(moved[1], { x: east.x + 40, y: east.y + 30 }) < 1);
  const state = Object.entries(await read(page, "state")).map(([name, value]) => `${name}="${value}"`);
  const copy = await mount(state.join(" "), PHONE);
  for (const [index, at] of (await projectAll(copy, cells)).entries()) assert.ok(distance(at, moved[index]) < 1);

  await setAttributes(copy, { flat: null });
  assert.ok((await project(copy, 2, 0)).y < (await project(copy, 0, 0)).y - 10);
});
