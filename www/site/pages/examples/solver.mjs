import { log } from "node:console";
import { readFileSync } from "node:fs";

const text = readFileSync(0, "utf8").replace(/#.*/g, "");
const rows = text.match(/\d+\s+\d+\s+\d+/g) ?? [];
const voxels = rows.map((row) => row.split(/\s+/).map(Number));
const bot = [0, 0, 0];

function fly(axis, goal) {
  while (bot[axis] !== goal) {
    const move = [0, 0, 0];
    move[axis] = Math.max(-15, Math.min(15, goal - bot[axis]));
    bot[axis] += move[axis];
    log("SMove", move.join(" "));
  }
}

log("Flip");
for (const [x, y, z] of voxels.sort((a, b) => a[1] - b[1])) {
  fly(1, y + 1); // Stay above all that is built.
  fly(0, x);
  fly(2, z);
  log("Fill 0 -1 0");
}
for (const axis of [0, 2, 1]) fly(axis, 0);
log("Flip\nHalt");
