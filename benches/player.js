// Has the expectimax player play 40 seeded games of 2048, and counts how far it gets.
import { execFileSync } from "node:child_process";
import { median } from "./figures.js";

const call = "tiles autoplay --game 2048 --games 40 --seed 1 --move-ms 5 --json";
const { games } = JSON.parse(
  execFileSync("target/release/cubelab", call.split(" "), { stdio: ["ignore", "pipe", "inherit"] }),
);
const reaching = (tile) => [tile, `${games.filter((game) => game.max_tile >= tile).length} of ${games.length}`];
console.table([
  {
    ...Object.fromEntries([16384, 32768].map(reaching)),
    "median score": median(games.map((game) => game.score)),
  },
]);
