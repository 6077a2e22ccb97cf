// Times what a reader waits for in the tiles' page: solving, a review, and opening the longest save.
import { readFileSync } from "node:fs";
import { initSync, TileGame } from "../target/bindings/tiles.js";
import { ready } from "../tests/browser/support/figure.js";
import { press } from "../tests/browser/support/input.js";
import { Site } from "../tests/browser/support/site.js";
import { secondsFor } from "./command.js";

initSync({ module: readFileSync("target/bindings/tiles_bg.wasm") });

/** Goes round the directions, which on a large board lasts as long as one likes. */
function played(setup, moves) {
  const game = new TileGame(setup, "1");
  for (let [turn, made] = [0, 0]; made < moves && turn < 4 * moves; turn++)
    made += game.slide(["left", "down", "right", "up"][turn % 4]);
  return game.share();
}

/** On 4×4 it takes the player's hints to last. */
async function playedWell(moves) {
  const expert = await import("../target/bindings/expert.js");
  expert.initSync({ module: readFileSync("target/bindings/expert_bg.wasm") });
  const game = new TileGame({ game: "2048" }, "1");
  while (moves-- > 0) game.slide(expert.rateMoves(game.searchInput(), 0).moves[0].direction);
  return game.share();
}

const site = await Site.start(["--disable-gpu-compositing"]);

async function secondsToPress(attributes, buttons) {
  const page = await site.newPage(`<cubelab-tiles ${attributes}></cubelab-tiles>`, { reducedMotion: "reduce" });
  for (const name of ["Options", ...buttons.slice(0, -1)]) await press(page, name);
  const start = performance.now();
  await press(page, buttons.at(-1));
  await ready(page);
  const seconds = (performance.now() - start) / 1000;
  await site.closePages();
  return seconds;
}

const times = {};
for (const game of ["2048", "987"])
  times[`Solve ${game} on 3×2`] = await secondsToPress(`game="${game}" size="3x2"`, ["Perfect play"]);
for (const size of ["4x2", "3x3"])
  times[`Solve 2048 on ${size}`] = await secondsToPress(`size="${size}"`, ["Perfect play", "Solve this board"]);
times["Review 1,000 moves of 2048"] = await secondsToPress(`start="${await playedWell(1000)}"`, ["Review"]);
times["Review 1,000 moves of 987 on 6×6"] = await secondsToPress(
  `start="${played({ game: "987", size: "6" }, 1000)}"`,
  ["Review"],
);
await site.stop();
const longest = played({ game: "2048", size: "8" }, 599_000);
times[`Open a save of ${longest.length} characters`] = secondsFor(() => TileGame.open(longest).free());
console.table(Object.fromEntries(Object.entries(times).map(([name, seconds]) => [name, seconds.toFixed(2)])));
