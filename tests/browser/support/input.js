// Real mouse and touch input.

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Opens what the button of this name shows and hides, unless that is open. */
export async function expand(page, name) {
  const button = page.getByRole("button", { name, exact: true }).first();
  if ((await button.getAttribute("aria-expanded")) === "false") await button.click();
}

/** Moves one finger along each of `tracks`, which are pairs of points. */
export async function touch(page, ...tracks) {
  const session = await page.context().newCDPSession(page);
  const send = (type, t) => {
    const points = tracks.map(([from, to], id) => ({
      id,
      x: from.x + (to.x - from.x) * t,
      y: from.y + (to.y - from.y) * t,
    }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : points });
  };
  await send("touchStart", 0);
  for (let step = 1; step <= 5; step++) await send("touchMove", step / 5);
  await send("touchEnd", 1);
  await session.detach();
}

export async function drag(page, from, to, button = "left") {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up({ button });
}
