// The canvas and its camera: when to draw, and what each frame shows.

import { graph } from "../data/graph.js";
import { byId } from "../ui/dom.js";
import { Camera } from "./camera.js";
import { dotRadius, drawMap } from "./drawing.js";
import { placeLabels } from "./labels.js";

const FLIGHT_MILLISECONDS = 380;

export const canvas = byId("map");
export const camera = new Camera();
/** The view sets `palette`, `lit`, `litThemes`, `open`, `linked` and `region`; each frame adds the rest. */
export const scene = { camera, visible: [], labels: [] };
let flight = null;
let requested = false;

function advanceFlight() {
  const progress = Math.min(1, (performance.now() - flight.start) / FLIGHT_MILLISECONDS);
  const eased = 1 - (1 - progress) ** 3;
  const between = (from, to) => from + (to - from) * eased;
  const [[x, y, zoom], [toX, toY, toZoom]] = [flight.from, flight.to];
  camera.moveTo([between(x, toX), between(y, toY), 1 / between(1 / zoom, 1 / toZoom)]);
  if (progress === 1) flight = null;
  else redraw();
}

export function drawNow() {
  const { clientWidth: width, clientHeight: height } = canvas;
  if (!width || !height || !scene.palette) return;
  const pixels = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
  camera.resize(width, height);
  if (flight) advanceFlight();
  scene.visible = graph.papers.filter((paper) => camera.sees(paper, -8));
  byId("map-hint").hidden = camera.zoom > 1.2;
  scene.radius = dotRadius(camera);
  scene.labels = placeLabels(scene);
  drawMap(canvas.getContext("2d", { alpha: false }), scene);
}

export function redraw() {
  if (requested) return;
  requested = true;
  requestAnimationFrame(() => {
    requested = false;
    drawNow();
  });
}

export function flyTo(view) {
  const still = !camera.width || matchMedia("(prefers-reduced-motion: reduce)").matches;
  flight = still ? null : { from: camera.view, to: view, start: performance.now() };
  if (still) camera.moveTo(view);
  redraw();
}

export function stopFlight() {
  flight = null;
}
