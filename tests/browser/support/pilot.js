// Commands the bots of Try it by pointing at cells. The projection is worked out here, from the `camera` state.
import { read, ready, stage } from "./figure.js";
import { press } from "./input.js";

const FOCAL_LENGTH = 3.5;
/** Where on a cell to point, from its lowest corner. */
const SPOTS = { centre: [0.5, 0.5, 0.5], top: [0.5, 1, 0.5], front: [0.5, 0.5, 0], left: [0, 0.5, 0.5] };

const dot = (a, b) => a.reduce((sum, part, axis) => sum + part * b[axis], 0);

export const prompt = (page) => ready(page).then(() => page.locator(".prompt").innerText());

/** Returns a function from a cell and a spot to client pixels. The camera is left where the level put it. */
export async function projection(page) {
  await stage(page).focus();
  for (const key of ["a", "d"]) await page.keyboard.press(key);
  const [yaw, pitch, distance, ...centre] = (await read(page, "state")).camera.split(",").map(Number);
  const [[sinYaw, cosYaw], [sinPitch, cosPitch]] = [yaw, pitch]
    .map((degrees) => (degrees * Math.PI) / 180)
    .map((angle) => [Math.sin(angle), Math.cos(angle)]);
  const right = [cosYaw, 0, -sinYaw];
  const up = [sinYaw * sinPitch, cosPitch, cosYaw * sinPitch];
  const forward = [sinYaw * cosPitch, -sinPitch, cosYaw * cosPitch];
  const { x, y, width, height } = await stage(page).boundingBox();
  return (cell, spot = "centre") => {
    const offset = cell.map((part, axis) => part + SPOTS[spot][axis] - centre[axis]);
    const scale = (FOCAL_LENGTH * Math.min(width, height)) / 2 / (distance + dot(offset, forward));
    return { x: x + width / 2 + scale * dot(offset, right), y: y + height / 2 - scale * dot(offset, up) };
  };
}

/**
 * Plays a script, whose items are between semicolons: a button's name, `layer N`, or a cell such as `2,0,3 top`, which
 * is clicked or tapped.
 */
export async function play(page, script, { isTouch = false } = {}) {
  const project = await projection(page);
  for (const item of script.split(";").map((item) => item.trim())) {
    const [word, spot] = item.split(" ");
    if (word === "layer") {
      const slider = page.getByRole("slider", { name: "Layer" });
      for (const key of ["End", "Home", ...Array(Number(spot)).fill("ArrowUp")]) await slider.press(key);
    } else if (/^\d/.test(word)) {
      const { x, y } = project(word.split(",").map(Number), spot);
      await (isTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    } else {
      await (isTouch ? page.getByRole("button", { name: item, exact: true }).tap() : press(page, item));
    }
  }
}
