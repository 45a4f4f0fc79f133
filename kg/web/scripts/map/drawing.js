// Painting one frame of the map.

import { graph } from "../data/graph.js";
import { LAND_TINT, mixed } from "./palette.js";

/** With more dots in view than this they are too small to look round, and squares are far quicker. */
const MOST_ROUND_DOTS = 6000;

/** About a quarter of the distance between papers, growing more slowly than the zoom. */
export function dotRadius({ wholeWidth, wholeHeight, zoom }) {
  const spacing = Math.sqrt((wholeWidth * wholeHeight) / Math.max(1, graph.papers.length));
  return Math.min(5, Math.max(0.8, 0.118 * spacing * zoom ** 0.62));
}

function drawLand(context, { camera, palette, litThemes }) {
  const toScreen = new DOMMatrix([camera.scaleX, 0, 0, camera.scaleY, camera.screenX(0), camera.screenY(0)]);
  context.lineWidth = 1;
  for (const theme of graph.themes) {
    const strength = litThemes && !litThemes.has(theme) ? 0.3 : 1;
    const land = new Path2D();
    land.addPath(theme.land, toScreen);
    context.fillStyle = mixed(palette.of(theme), palette.ground, LAND_TINT * strength);
    context.strokeStyle = mixed(palette.of(theme), palette.ground, 0.3 * strength);
    context.fill(land, "evenodd");
    context.stroke(land);
  }
}

function circle(context, { x, y }, camera, radius) {
  context.beginPath();
  context.arc(camera.screenX(x), camera.screenY(y), radius, 0, 2 * Math.PI);
}

function drawDots(context, papers, { camera, visible }, radius, colourOf) {
  const square = visible.length > MOST_ROUND_DOTS && radius < 2;
  const byColour = new Map();
  for (const paper of papers) {
    const colour = colourOf(paper);
    if (byColour.has(colour)) byColour.get(colour).push(paper);
    else byColour.set(colour, [paper]);
  }
  const side = radius * 1.8;
  for (const [colour, alike] of byColour) {
    context.fillStyle = colour;
    for (const paper of alike) {
      if (square) {
        context.fillRect(camera.screenX(paper.x) - side / 2, camera.screenY(paper.y) - side / 2, side, side);
      } else {
        circle(context, paper, camera, radius);
        context.fill();
      }
    }
  }
}

/** Dots half hidden by a name look like dirt, so those under its lines are left out. */
function clearOfNames({ camera, visible, labels, radius }) {
  const lines = labels.flatMap(({ left, top, width, height, lineWidths }) =>
    lineWidths.map((length, row) => ({
      x: left + width / 2,
      y: top + (height * (row + 0.5)) / lineWidths.length,
      across: length / 2 + radius + 1,
      down: height / lineWidths.length / 2 + radius / 2,
    })),
  );
  // Looking lines up by their band of the screen keeps this quick for tens of thousands of dots.
  const BAND = 16;
  const bands = Array.from({ length: Math.ceil(camera.height / BAND) }, (_, band) =>
    lines.filter(({ y, down }) => Math.abs(y - (band + 0.5) * BAND) < down + BAND / 2),
  );
  return visible.filter((paper) => {
    const [x, y] = [camera.screenX(paper.x), camera.screenY(paper.y)];
    const covers = (line) => Math.abs(x - line.x) < line.across && Math.abs(y - line.y) < line.down;
    return !bands[Math.floor(y / BAND)]?.some(covers);
  });
}

function drawPapers(context, scene) {
  const { palette, lit, visible, radius } = scene;
  const clear = clearOfNames(scene);
  const themeColour = (paper) => palette.of(paper.theme);
  if (!lit) {
    // Paler beside an open paper, and under the names of the whole map, so that those read first.
    const strength = scene.open ? 0.55 : Math.min(1, 0.5 + 0.25 * scene.camera.zoom);
    const paler = new Map(
      [null, ...graph.themes].map((theme) => [theme, mixed(palette.of(theme), palette.ground, strength)]),
    );
    drawDots(context, clear, scene, radius, (paper) => paler.get(paper.theme));
    return;
  }
  const bright = visible.filter((paper) => lit.has(paper));
  const rest = clear.filter((paper) => !lit.has(paper));
  // The fewer they are, the more they need to stand out.
  const larger = Math.min(7, radius + Math.min(3, 22 / Math.sqrt(lit.size)));
  drawDots(context, rest, scene, radius * 0.8, () => palette.faded);
  drawDots(context, bright, scene, larger, themeColour);
}

function drawRinged(context, paper, { camera, palette }, radius, ring) {
  circle(context, paper, camera, radius);
  Object.assign(context, { fillStyle: palette.of(paper.theme), strokeStyle: ring, lineWidth: 2 });
  context.fill();
  context.stroke();
}

function drawLinks(context, scene) {
  const { camera, palette, open, linked, radius } = scene;
  const [x, y] = [camera.screenX(open.x), camera.screenY(open.y)];
  Object.assign(context, { strokeStyle: `${palette.ink}70`, lineWidth: 1.2 });
  for (const other of linked) {
    const [across, down] = [camera.screenX(other.x) - x, camera.screenY(other.y) - y];
    context.beginPath();
    context.moveTo(x, y);
    context.quadraticCurveTo(x + across / 2 - down / 6, y + down / 2 + across / 6, x + across, y + down);
    context.stroke();
  }
  for (const other of linked) drawRinged(context, other, scene, radius + 2.5, palette.ground);
  drawRinged(context, open, scene, radius + 5, palette.ink);
}

function drawRegion(context, { camera, palette, region: [left, top, right, bottom] }) {
  const [x, y] = [camera.screenX(left), camera.screenY(top)];
  const box = [x, y, camera.screenX(right) - x, camera.screenY(bottom) - y];
  Object.assign(context, { fillStyle: `${palette.accent}10`, strokeStyle: palette.accent, lineWidth: 1.5 });
  context.setLineDash([5, 4]);
  context.fillRect(...box);
  context.strokeRect(...box);
  context.setLineDash([]);
}

export function drawMap(context, scene) {
  const { camera, palette, labels } = scene;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.fillStyle = palette.ground;
  context.fillRect(0, 0, camera.width + 1, camera.height + 1);
  drawLand(context, scene);
  drawPapers(context, scene);
  if (scene.region) drawRegion(context, scene);
  if (scene.open) drawLinks(context, scene);
  context.resetTransform(); // lettering is copied pixel for pixel, which keeps it sharp
  for (const { image, left, top } of labels) {
    context.drawImage(image(), Math.round(left * devicePixelRatio), Math.round(top * devicePixelRatio));
  }
}
