// Times the import of a million triangles at the greatest resolution, natively and in WebAssembly.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { importModel, initSync } from "../target/bindings/workshop.js";
import { median, round } from "./figures.js";

const RUNS = 3;
const RESOLUTION = 250;

/** A bumpy ball as a grid of corners, with two triangles to each cell. */
function ball(rings, centre = [0, 0, 0]) {
  const corners = [];
  const triangles = [];
  const index = (ring, step) => ring * rings + (step % rings);
  for (let ring = 0; ring <= rings; ring++) {
    for (let step = 0; step < rings; step++) {
      const [down, around] = [(Math.PI * ring) / rings, (2 * Math.PI * step) / rings];
      const radius = 1 + 0.1 * Math.sin(12 * down) * Math.sin(12 * around);
      const direction = [Math.sin(down) * Math.cos(around), Math.sin(down) * Math.sin(around), Math.cos(down)];
      corners.push(direction.map((part, axis) => Number((centre[axis] + radius * part).toFixed(6))));
      const [a, b, c, d] = [index(ring, step), index(ring + 1, step), index(ring + 1, step + 1), index(ring, step + 1)];
      if (ring < rings) triangles.push([a, b, c], [a, c, d]);
    }
  }
  return { corners, triangles };
}

/** Every triangle is a sliver as long as the model, or half as wide. */
function cylinder(sides) {
  const rim = (side, z) => [
    Math.cos((2 * Math.PI * (side % sides)) / sides),
    Math.sin((2 * Math.PI * (side % sides)) / sides),
    z,
  ];
  return Array.from({ length: sides }, (_, side) => {
    const [a, b, c, d] = [rim(side, 0), rim(side + 1, 0), rim(side + 1, 2), rim(side, 2)];
    return [
      [a, b, c],
      [a, c, d],
      [[0, 0, 0], b, a],
      [[0, 0, 2], d, c],
    ];
  }).flat();
}

const soup = ({ corners, triangles }) => triangles.map((triangle) => triangle.map((index) => corners[index]));

function binaryStl(triangles) {
  const bytes = Buffer.alloc(84 + 50 * triangles.length);
  bytes.writeUInt32LE(triangles.length, 80);
  triangles.forEach((corners, at) =>
    corners.flat().forEach((part, k) => bytes.writeFloatLE(part, 96 + 50 * at + 4 * k)),
  );
  return bytes;
}

function textStl(triangles) {
  const facet = (corners) =>
    `facet normal 0 0 0\nouter loop\n${corners.map((at) => `vertex ${at.join(" ")}\n`).join("")}endloop\nendfacet\n`;
  return Buffer.from(`solid ball\n${triangles.map(facet).join("")}endsolid\n`);
}

const obj = ({ corners, triangles }) =>
  Buffer.from(
    [
      ...corners.map((at) => `v ${at.join(" ")}`),
      ...triangles.map((face) => `f ${face.map((at) => at + 1).join(" ")}`),
    ].join("\n"),
  );

const one = ball(708);
const lattice = Array.from({ length: 125 }, (_, at) => [at % 5, Math.floor(at / 5) % 5, Math.floor(at / 25)]);
const cases = {
  "One ball, binary STL": () => binaryStl(soup(one)),
  "One ball, text STL": () => textStl(soup(one)),
  "One ball, OBJ": () => obj(one),
  "A cylinder of slivers, binary STL": () => binaryStl(cylinder(250_000)),
  "125 floating balls, binary STL": () =>
    binaryStl(
      lattice.flatMap((at) =>
        soup(
          ball(
            64,
            at.map((part) => 5 * part),
          ),
        ),
      ),
    ),
};

/** Processor time, which other programs disturb less than they do the clock. */
function nativeSeconds(...args) {
  const script = `TIMEFORMAT="%U %S"; time target/release/cubelab "$@" 2>/dev/null`;
  const { status, stderr } = spawnSync("bash", ["-c", script, "bash", ...args], { encoding: "utf8" });
  if (status !== 0) throw new Error(`cubelab ${args.join(" ")} failed`);
  return stderr.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

function wasmSeconds(bytes) {
  const start = process.cpuUsage();
  importModel(bytes, undefined, undefined, { resolution: RESOLUTION, fill: "solid", floating: "tie" }, () => {});
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

initSync({ module: readFileSync("target/bindings/workshop_bg.wasm") });
const folder = mkdtempSync(join(tmpdir(), "cubelab-bench-"));
const typical = (measure) => round(median(Array.from({ length: RUNS }, measure)));
const rows = Object.entries(cases).map(([name, make]) => {
  const [bytes, input] = [make(), join(folder, "mesh")];
  writeFileSync(input, bytes);
  const native = typical(() =>
    nativeSeconds("bots", "convert", input, join(folder, "out.mdl"), "--resolution", `${RESOLUTION}`),
  );
  return {
    name,
    MB: round(bytes.length / 1e6),
    "native s": native,
    "WebAssembly s": typical(() => wasmSeconds(bytes)),
  };
});
rmSync(folder, { recursive: true });
console.table(rows);
