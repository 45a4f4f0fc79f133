// Where a theme's name can go on a sparse map, in which it must keep off the dots.

import { graph } from "../data/graph.js";

const probe = document.createElement("canvas").getContext("2d");
/** Sideways shifts to try, in widths of the name. */
const SHIFTS = [0, -0.2, 0.2, -0.4, 0.4];
/** Points of a name that are tested for other themes' land, in its widths and heights from its centre. */
// biome-ignore format: a short table
const FOOTPRINT = [[0, 0], [0, -0.25], [0, 0.25], [-0.2, 0], [0.2, 0], [-0.4, 0], [0.4, 0]];

function* candidates(theme, { width, height }, camera) {
  const columns = theme.papers.map((paper) => camera.screenX(paper.x));
  const rows = theme.papers.map((paper) => camera.screenY(paper.y)).sort((a, b) => a - b);
  const [x, y] = [camera.screenX(theme.heart.x), camera.screenY(theme.heart.y)];
  const shore = rows[0] - camera.screenY(theme.top);
  const along = (row) => SHIFTS.map((shift) => [x + shift * width, row]);
  yield* along(rows[0] - shore - height / 2);
  yield* along(rows.at(-1) + shore + height / 2);
  yield [Math.min(...columns) - shore - width / 2, y];
  yield [Math.max(...columns) + shore + width / 2, y];
  // An island that others surround: on its own beach, or between its dots.
  yield* along(rows[0] - shore / 3 - height / 2);
  yield* along(rows.at(-1) + shore / 3 + height / 2);
  for (let at = 1; at < rows.length; at++) yield* along((rows[at - 1] + rows[at]) / 2);
}

/** Centres for a theme's name, best first. None lies on another island, which it would seem to name. */
export function* shoresOf(theme, letters, camera) {
  const others = graph.themes.filter((other) => other !== theme && !other.children.includes(theme));
  for (const [x, y] of candidates(theme, letters, camera)) {
    const trespasses = ([across, down]) => {
      const point = camera.toMap(x + across * letters.width, y + down * letters.height);
      return others.some(({ land }) => probe.isPointInPath(land, ...point));
    };
    if (!FOOTPRINT.some(trespasses)) yield [x, y];
  }
}
