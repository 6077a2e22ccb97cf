import assert from "node:assert/strict";
import { test } from "node:test";
import {
  distance,
  explanation,
  hover,
  PLANE,
  project,
  shiftClick,
  targetField,
  typeTarget,
  widthOf,
} from "./support/expogo.js";
import { alertText, errors, read, setAttributes, stage, waitForIdle } from "./support/figure.js";
import { drag, expand, press, touch } from "./support/input.js";
import { isGreen, isRed, isViolet, screenshot } from "./support/pixels.js";
import { PHONE } from "./support/samples.js";
import { site } from "./support/suite.js";

test("the cube is green where a path exists and red where none does", async () => {
  const page = await site.mount(PLANE);
  for (const [x, y, colour, other] of [
    [2, 3, isGreen, isRed],
    [-1, -1, isRed, isGreen],
    [0, 0, isGreen, isRed],
    [4, -2, isRed, isGreen],
  ]) {
    const at = await hover(page, x, y);
    const picture = await screenshot(page);
    assert.ok(picture.near(colour, at).length > 30, `(${x}, ${y})`);
    assert.equal(picture.near(other, at, 60).length, 0);
  }
});

test("shift-click draws the path through its landings and shows its letters", async () => {
  const page = await site.mount(PLANE);
  const isMarked = async (picture, x, y) => picture.near(isViolet, await project(page, x, y)).length > 10;
  await shiftClick(page, 2, 3);
  assert.equal(await read(page, "path"), "SEN");
  assert.ok(await page.getByText("SEN", { exact: true }).isVisible());
  let picture = await screenshot(page);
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
  picture = await screenshot(page);
  assert.ok(picture.find(isRed, await page.getByText("IMPOSSIBLE", { exact: true }).boundingBox()).length > 50);
  assert.ok(!(await isMarked(picture, 2, -1)));
});

test("orbit, pan and zoom move the plane, never pick, and leave picking exact", async () => {
  const page = await site.mount(PLANE);
  const first = await project(page, 2, 3);
  await drag(page, { x: 200, y: 300 }, { x: 300, y: 330 });
  assert.ok(distance(first, await project(page, 2, 3)) > 20);

  const held = await project(page, 1, 1);
  await page.keyboard.down("Shift");
  await drag(page, held, { x: held.x - 80, y: held.y + 20 });
  await page.keyboard.up("Shift");
  assert.ok(distance(await project(page, 1, 1), { x: held.x - 80, y: held.y + 20 }) < 1);
  assert.equal(await read(page, "path"), "");

  const before = await widthOf(page, 1);
  await page.mouse.wheel(0, 300);
  await waitForIdle(page);
  assert.ok((await widthOf(page, 1)) < 0.7 * before);
  await shiftClick(page, -2, -3);
  assert.equal(await read(page, "path"), "NWS");
  await press(page, "Reset the view");
  await waitForIdle(page);
  assert.ok((await widthOf(page, 1)) > 0.8 * before);
});

test("on a phone a tap picks and a pinch zooms", async () => {
  const page = await site.mount(PLANE, PHONE);
  const at = await project(page, 3, 0);
  await page.touchscreen.tap(at.x, at.y);
  assert.equal(await read(page, "path"), "EE");
  const before = await widthOf(page, 1);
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
  assert.ok((await widthOf(page, 1)) > 1.5 * before);
  assert.equal(await read(page, "path"), "EE");
});

test("the target attribute sets the path, and a wrong one keeps it", async () => {
  const page = await site.mount(`<cubelab-expogo target="0,0"></cubelab-expogo>`);
  assert.equal(await read(page, "path"), "");
  await setAttributes(page, { target: "-2, -3" });
  assert.equal(await read(page, "path"), "NWS");
  await setAttributes(page, { target: "2.5,3" });
  assert.equal(await read(page, "path"), "NWS");
  assert.deepEqual(await errors(page), ['target="2.5,3": "2.5" is not a whole number']);
});

test("hovering tells the verdict in words and by shape, with a ghost of the path, and leaves the wheel to the page", async () => {
  const page = await site.mount(PLANE);
  const note = () => page.locator(".note").innerText();
  const heightOf = async (colour, at) => {
    const pixels = (await screenshot(page)).near(colour, at, 70);
    return pixels.at(-1).y - pixels[0].y;
  };
  const isInked = async () =>
    (await screenshot(page)).near(([r]) => r < 185, await project(page, 2, -1), 3).length > 10;
  assert.ok(!(await isInked()));
  const tall = await heightOf(isGreen, await hover(page, 2, 3));
  assert.equal(await note(), "(2, 3) Reachable in 3 jumps: x + y is odd.");
  assert.ok(await isInked(), "the ghost lands on (2, -1)");
  const squat = await heightOf(isRed, await hover(page, 3, 3));
  assert.match(await note(), /^\(3, 3\) Out of reach: x \+ y is even/);
  assert.ok(squat < 0.87 * tall, `${squat} against ${tall}`);
  await hover(page, 0, 0);
  assert.match(await note(), /Reachable in no jumps/);
  await page.mouse.wheel(0, 50);
  await page.waitForFunction(() => scrollY === 50);
});

test("the arrow keys and Enter pick a cell, in the directions of the screen", async () => {
  const page = await site.mount(PLANE);
  await stage(page).focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"])
    await page.keyboard.press(key);
  assert.equal(await read(page, "path"), "SEN");
  // Half a turn round, up the screen is south.
  await drag(page, { x: 100, y: 150 }, { x: 550, y: 150 });
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  assert.equal(await targetField(page).inputValue(), "2, 1");
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("typed coordinates are exact up to the limit, and say when they are too far to draw", async () => {
  const page = await site.mount(PLANE);
  await typeTarget(page, "(−2; −3)");
  assert.equal(await read(page, "path"), "NWS");
  await typeTarget(page, `${2n ** 4000n - 1n}, 0`);
  assert.equal(await read(page, "path"), "E".repeat(4000));
  assert.match(await page.locator(".note").innerText(), /too far to draw/);
  await typeTarget(page, `${"9".repeat(2001)}, 0`);
  assert.match(await alertText(page), /2001 digits; the limit is 2000/);
});

test("the path follows a dragged target, by mouse and by a first touch", async () => {
  const page = await site.mount(`<cubelab-expogo target="2,3"></cubelab-expogo>`);
  const [origin, start, halfway, end] = await Promise.all(
    [
      [0, 0],
      [2, 3],
      [3, 0],
      [-2, -3],
    ].map(([x, y]) => project(page, x, y)),
  );
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(halfway.x, halfway.y, { steps: 3 });
  assert.equal(await read(page, "path"), "EE");
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
  assert.equal(await read(page, "path"), "NWS");
  assert.deepEqual(await project(page, 0, 0), origin);

  const phone = await site.mount(PLANE.replace(">", ` target="2,3">`), PHONE);
  await touch(phone, [await project(phone, 2, 3), await project(phone, 2, -3)]);
  assert.equal(await targetField(phone).inputValue(), "2, -3");
});

test("kept paths stay in their own colours until they are cleared", async () => {
  const page = await site.mount(`<cubelab-expogo target="2,3"></cubelab-expogo>`);
  const isOchre = ([r, g, b]) => r > g + 40 && g > b + 60;
  const marks = async () => {
    const picture = await screenshot(page);
    return [
      picture.near(isViolet, await project(page, 2, -1), 10).length > 40,
      picture.near(isOchre, await project(page, -2, 1), 10).length > 40,
    ];
  };
  await expand(page, "Options");
  await press(page, "Keep");
  await typeTarget(page, "-2, -3");
  assert.deepEqual(await marks(), [true, true]);
  await press(page, "Clear");
  assert.equal(await read(page, "path"), "");
  assert.deepEqual(await marks(), [false, false]);
});

for (const deviceScaleFactor of [1, 1.5, 3]) {
  test(`picking is exact beside a far target, at a low tilt and a pixel ratio of ${deviceScaleFactor}`, async () => {
    const [x, y] = [1e12, -999_999_999_999];
    const page = await site.mount(`<cubelab-expogo target="${x},${y}"></cubelab-expogo>`, {
      deviceScaleFactor,
      reducedMotion: "reduce",
    });
    await expand(page, "Options");
    await press(page, "Zoom to the target");
    await drag(page, { x: 200, y: 200 }, { x: 290, y: 140 });
    for (const [dx, dy] of [
      [1.44, 0.56],
      [-2.44, -1.44],
    ]) {
      await hover(page, x + dx, y + dy);
      assert.ok((await page.locator(".note").innerText()).startsWith(`(${x + Math.round(dx)}, ${y + Math.round(dy)})`));
    }
    const at = await hover(page, x + 2, y);
    assert.ok((await screenshot(page)).near(isGreen, at).length > 30, "the cube is drawn where the pointer is");
  });
}

test("the plane zooms out past a billion with its numbers adapting, and is steady far away", async () => {
  const init = () => {
    const fillText = CanvasRenderingContext2D.prototype.fillText;
    window.drawnTexts = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      window.drawnTexts.add(text);
      fillText.call(this, text, x, y);
    };
  };
  const page = await site.newPage(PLANE, { init, reducedMotion: "reduce" });
  await stage(page).click();
  for (let turn = 0; turn < 11; turn++) {
    await page.mouse.wheel(0, 950);
    await waitForIdle(page);
  }
  assert.ok((await widthOf(page, 1e9)) < 200);
  const drawnTexts = await page.evaluate(() => [...window.drawnTexts]);
  for (const number of [/^2$/, /^−\d+k$/, /^\d+M$/, /^\d+B$/])
    assert.ok(
      drawnTexts.some((text) => number.test(text)),
      String(number),
    );

  await typeTarget(page, "3000000000001, 0");
  await expand(page, "Options");
  await press(page, "Zoom to the target");
  await waitForIdle(page);
  const picture = await screenshot(page);
  // The chequer's edges fall where the camera says that they do.
  const shadeAt = async (dx, dy) => picture.at(await project(page, 3e12 + dx, dy))[0];
  const [tile, edge, blank] = [await shadeAt(3, -2), await shadeAt(3.35, -2), await shadeAt(3.65, -2)];
  assert.ok(Math.abs(tile - edge) < 3 && blank > tile + 8, String([tile, edge, blank]));
});

test("the camera fits a long path, or follows it so that every jump can be seen", async () => {
  const page = await site.mount(`<cubelab-expogo target="2147483647,0"></cubelab-expogo>`);
  const box = await stage(page).boundingBox();
  const isInView = ({ x, y }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  assert.ok(isInView(await project(page, 0, 0)) && isInView(await project(page, 2 ** 31 - 1, 0)));
  await press(page, "Options");
  await page.getByRole("checkbox", { name: "Follow hop by hop" }).check();
  await press(page, "Options");
  for (const jump of [0, 15, 30]) {
    await page.getByRole("slider", { name: "Timeline" }).fill(String(jump + 1));
    await page.getByRole("slider", { name: "Timeline" }).fill(String(jump));
    await waitForIdle(page);
    const from = 2 ** jump - 1;
    assert.ok(isInView(await project(page, from, 0)) && (await widthOf(page, 2 ** jump, from)) > 60, `jump ${jump}`);
  }
  assert.match(await explanation(page), /31 jumps/);
});

test("each map colours the cells as its legend says", async () => {
  const page = await site.mount(PLANE);
  await expand(page, "Options");
  const hue = ([r, g, b]) => Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b);
  for (const [map, cells] of [
    ["Jump count", { 2: [-2, 1], 3: [2, 3], 4: [5, 4] }],
    ["First jump", { south: [2, 3], north: [-2, -3], east: [3, 4] }],
    ["Last jump", { north: [2, 3], south: [-2, -3], west: [-4, 1] }],
  ]) {
    await page.getByRole("combobox", { name: "Map" }).selectOption(map);
    await waitForIdle(page);
    const picture = await screenshot(page);
    for (const [name, [x, y]] of Object.entries(cells)) {
      const swatch = await page.locator(".swatch", { hasText: name }).locator("i").boundingBox();
      const [drawn, inLegend] = [
        picture.at(await project(page, x + 0.2, y + 0.2)),
        picture.at({ x: swatch.x + 5, y: swatch.y + 5 }),
      ];
      assert.ok(Math.abs(hue(drawn) - hue(inLegend)) < 0.15, `${map} at (${x}, ${y})`);
    }
  }
});
