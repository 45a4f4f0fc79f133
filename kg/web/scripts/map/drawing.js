// Painting one frame of the map.

import { graph } from "../data/graph.js";
import { mixed } from "./palette.js";

/** With more dots in view than this they are too small to look round, and squares are far quicker. */
const MOST_ROUND_DOTS = 6000;

/** About a quarter of the distance between papers, growing more slowly than the zoom. */
export function dotRadius({ wholeWidth, wholeHeight, zoom }) {
  const spacing = Math.sqrt((wholeWidth * wholeHeight) / Math.max(1, graph.papers.length));
  return Math.min(6, Math.max(0.8, 0.145 * spacing * zoom ** 0.6));
}

function drawLand(context, { camera, palette, litThemes }) {
  const toScreen = new DOMMatrix([camera.scaleX, 0, 0, camera.scaleY, camera.screenX(0), camera.screenY(0)]);
  context.lineWidth = 1;
  for (const theme of graph.themes) {
    const strength = litThemes && !litThemes.has(theme) ? 0.3 : 1;
    const land = new Path2D();
    land.addPath(theme.land, toScreen);
    context.fillStyle = mixed(palette.of(theme), palette.ground, 0.12 * strength);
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

function drawPapers(context, scene) {
  const { palette, lit, visible, radius } = scene;
  const themeColour = (paper) => palette.of(paper.theme);
  if (!lit) {
    drawDots(context, visible, scene, radius, themeColour);
    return;
  }
  const bright = visible.filter((paper) => lit.has(paper));
  const rest = visible.filter((paper) => !lit.has(paper));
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

export function drawMap(context, scene, labels) {
  const { camera, palette } = scene;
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
