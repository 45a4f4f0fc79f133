// The land under the dots: each theme owns the ground where its papers lie thicker than any other's.

import { contours } from "./contours.js";

const SIZE = 170;
/** The grid reaches this far beyond the map, so that coasts close. */
const BORDER = 0.14;
const CELL = (1 + 2 * BORDER) / (SIZE - 1);
/** A theme must lead its rivals by this factor, which leaves a channel between neighbours. */
const LEAD = 1.12;
/** Islands with a shorter coast than this, in grid lines, are clutter. */
const SHORTEST_COAST = 16;

/** How far each paper's weight spreads: about the distance between papers, within what looks calm. */
export function spreadFor(paperCount) {
  return Math.min(0.042, Math.max(0.01, 0.62 / Math.sqrt(paperCount)));
}

function density(papers, spread) {
  const field = new Float32Array(SIZE * SIZE);
  const sigma = spread / CELL;
  const reach = Math.ceil(3 * sigma);
  const bell = (distance) => Math.exp(-(distance ** 2) / (2 * sigma ** 2));
  const across = new Float32Array(SIZE);
  const near = (place) => [
    Math.max(1, Math.round(place) - reach),
    Math.min(SIZE - 2, Math.round(place) + reach),
  ];
  for (const paper of papers) {
    const [x, y] = [(paper.x + BORDER) / CELL, (paper.y + BORDER) / CELL];
    const [[left, right], [top, bottom]] = [near(x), near(y)];
    for (let column = left; column <= right; column++) across[column] = bell(column - x);
    for (let row = top; row <= bottom; row++) {
      const weight = bell(row - y);
      for (let column = left; column <= right; column++)
        field[row * SIZE + column] += weight * across[column];
    }
  }
  return field;
}

/** The paper around which the theme is thickest: where its name belongs. */
function heartOf(papers, spread) {
  const sample = papers.filter((_, place) => place % Math.ceil(papers.length / 50) === 0);
  const nearness = (a, b) => Math.exp(-((a.x - b.x) ** 2 + (a.y - b.y) ** 2) / (2 * spread ** 2));
  const crowds = sample.map((paper) => sample.reduce((sum, other) => sum + nearness(paper, other), 0));
  const densest = sample[crowds.indexOf(Math.max(...crowds))];
  const mean = (axis) => sample.reduce((sum, paper) => sum + paper[axis] * nearness(paper, densest), 0);
  return { x: mean("x") / Math.max(...crowds), y: mean("y") / Math.max(...crowds) };
}

function outline(field) {
  const path = new Path2D();
  for (const loop of contours(field, SIZE).filter((points) => points.length >= SHORTEST_COAST)) {
    // Curves through the midpoints of every other step: smooth at any zoom, and half the work to draw.
    const points = loop
      .filter((_, place) => place % 2)
      .map((point) => point.map((value) => value * CELL - BORDER));
    const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    path.moveTo(...between(points.at(-1), points[0]));
    for (const [place, point] of points.entries()) {
      path.quadraticCurveTo(...point, ...between(point, points[(place + 1) % points.length]));
    }
    path.closePath();
  }
  return path;
}

/** Give each theme its `land`, and each theme and subtheme the `heart` and `top` where its name can go. */
export function surveyLand(themes, paperCount) {
  const spread = spreadFor(paperCount);
  // The coast lies at a share of what an even scatter would give, and a lone paper makes no big island.
  const coast = Math.max(0.55, 0.42 * paperCount * 2 * Math.PI * spread ** 2);
  const fields = themes.map((theme) => density(theme.papers, spread));
  const [highest, second] = [new Float32Array(SIZE * SIZE), new Float32Array(SIZE * SIZE)];
  for (const field of fields) {
    for (let at = 0; at < field.length; at++) {
      if (field[at] <= second[at]) continue;
      second[at] = Math.min(highest[at], field[at]);
      highest[at] = Math.max(highest[at], field[at]);
    }
  }
  for (const [place, theme] of themes.entries()) {
    const field = fields[place];
    for (let at = 0; at < field.length; at++) {
      field[at] -= field[at]
        ? Math.max(coast, LEAD * (field[at] === highest[at] ? second[at] : highest[at]))
        : coast;
    }
    theme.land = outline(field);
    theme.heart = heartOf(theme.papers, Math.max(0.07, 4 * spread));
    for (const child of theme.children) child.heart = heartOf(child.papers, 0.035);
    for (const named of [theme, ...theme.children])
      named.top = named.papers.reduce((top, { y }) => Math.min(top, y), 1) - 1.45 * spread;
  }
}
