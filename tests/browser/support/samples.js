// Markup and devices that many tests use.

export const FIGURES = "cubelab-expogo, cubelab-tiles, cubelab-nanobots";

/** One quick figure of each kind. */
export const SAMPLES = {
  expogo: `<cubelab-expogo target="2,3"></cubelab-expogo>`,
  tiles: `<cubelab-tiles seed="4"></cubelab-tiles>`,
  nanobots: `<cubelab-nanobots model="arch" planner="sweep" step="150"></cubelab-nanobots>`,
};

export const ALL_SAMPLES = Object.values(SAMPLES).join("");

/** Makes a page scroll. */
export const SPACER = `<div style="height:300vh"></div>`;

export const NARROW = { viewport: { width: 480, height: 700 } };

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
