// Outlines of where a square grid of numbers is above zero, by marching squares.

/** For each way a cell's corners can be inside: [side it enters by, side it leaves by], clockwise from the top. */
const CROSSINGS = Array.from({ length: 16 }, (_, corners) => {
  const inside = (corner) => corners & (1 << (corner % 4));
  return [0, 1, 2, 3]
    .filter((side) => !inside(side) && inside(side + 1))
    .map((entry) => [entry, [1, 2, 3].map((turn) => entry + turn).find((side) => !inside(side + 1)) % 4]);
});

/** Closed loops of [column, row]. The grid's border must be outside. */
export function contours(field, size) {
  // A grid line is numbered twice its first point, plus one if it runs down rather than across.
  const next = new Map();
  for (let at = 0; at < size * (size - 1) - 1; at++) {
    const below = at + size;
    const corners =
      (field[at] > 0) |
      ((field[at + 1] > 0) << 1) |
      ((field[below + 1] > 0) << 2) |
      ((field[below] > 0) << 3);
    if (corners === 0 || corners === 15) continue;
    const sides = [2 * at, 2 * (at + 1) + 1, 2 * below, 2 * at + 1];
    for (const [entry, exit] of CROSSINGS[corners]) next.set(sides[entry], sides[exit]);
  }
  const crossing = (line) => {
    const [at, down] = [line >> 1, line & 1];
    const share = field[at] / (field[at] - field[at + (down ? size : 1)]);
    return [(at % size) + (down ? 0 : share), Math.floor(at / size) + (down ? share : 0)];
  };
  const loops = [];
  for (const start of next.keys()) {
    const loop = [];
    for (let line = start; next.has(line); ) {
      loop.push(crossing(line));
      const following = next.get(line);
      next.delete(line);
      line = following;
    }
    loops.push(loop);
  }
  return loops;
}
