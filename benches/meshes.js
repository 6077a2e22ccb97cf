// Meshes of any size, in each format.

/** A bumpy ball as a grid of corners, with two triangles to each cell. */
export function ball(rings, centre = [0, 0, 0]) {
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
export function cylinder(sides) {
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

export const soup = ({ corners, triangles }) => triangles.map((triangle) => triangle.map((index) => corners[index]));

export function binaryStl(triangles) {
  const bytes = Buffer.alloc(84 + 50 * triangles.length);
  bytes.writeUInt32LE(triangles.length, 80);
  triangles.forEach((corners, at) =>
    corners.flat().forEach((part, k) => bytes.writeFloatLE(part, 96 + 50 * at + 4 * k)),
  );
  return bytes;
}

export function textStl(triangles) {
  const facet = (corners) =>
    `facet normal 0 0 0\nouter loop\n${corners.map((at) => `vertex ${at.join(" ")}\n`).join("")}endloop\nendfacet\n`;
  return Buffer.from(`solid ball\n${triangles.map(facet).join("")}endsolid\n`);
}

export const obj = ({ corners, triangles }) =>
  Buffer.from(
    [
      ...corners.map((at) => `v ${at.join(" ")}`),
      ...triangles.map((face) => `f ${face.map((at) => at + 1).join(" ")}`),
    ].join("\n"),
  );
