// The map view: what the filters and the panel light up, and what gestures do.

import { graph } from "../data/graph.js";
import { papersUnder } from "../data/topics.js";
import { region } from "../filters/listed.js";
import { selection } from "../filters/selection.js";
import { withValue } from "../filters/values.js";
import { isShowing, watchView } from "../shell/views.js";
import { go, revisions, state } from "../state.js";
import { byId } from "../ui/dom.js";
import { showPaper } from "../ui/references.js";

import { listenToGestures } from "./gestures.js";
import { spreadFor, surveyLand } from "./land.js";
import { forgetLettering } from "./lettering.js";
import { readPalette } from "./palette.js";
import { pointedAt, showRing, showTooltip } from "./pointing.js";
import { camera, canvas, drawNow, flyTo, redraw, scene, stopFlight } from "./stage.js";

const LINKS_SHOWN = 6;
/** The URL follows the camera once it rests, since browsers limit how often it may change. */
const REST_MILLISECONDS = 250;
let restTimer;

function written(view) {
  return view.map((value) => Number(value.toFixed(4))).join(",");
}

function moved() {
  stopFlight();
  showTooltip(null, null, camera);
  redraw();
  clearTimeout(restTimer);
  restTimer = setTimeout(() => go({ at: written(camera.view) }, { replace: true }), REST_MILLISECONDS);
}

/** Until the reader moves the camera, it frames the open paper with its related papers, or the chosen themes. */
function framedView() {
  const themes = selection().filters.find((filter) => filter.column?.key === "theme");
  // About a hundred papers fill the window at this zoom.
  const closest = Math.sqrt(graph.papers.length / 100);
  // A small map has room for the titles as it is.
  if (scene.open && closest > 1) return camera.viewOf([scene.open, ...scene.linked], 3.2 * closest);
  return themes ? camera.viewOf([...themes.papers], 2 * closest) : camera.whole;
}

function followAddress() {
  const view = state.at.split(",").map(Number);
  const chosen = view.length === 3 && view.every(Number.isFinite);
  clearTimeout(restTimer);
  if (state.at !== written(camera.view)) flyTo(chosen ? view : framedView());
}

function setSelecting(on) {
  byId("map-select").setAttribute("aria-pressed", on);
  canvas.classList.toggle("selecting", on);
}

const gestures = {
  pan(right, down) {
    camera.pan(right, down);
    moved();
  },
  zoom(...how) {
    camera.zoomBy(...how);
    moved();
  },
  reset() {
    clearTimeout(restTimer);
    flyTo(camera.whole);
    go({ at: framedView() === camera.whole ? "" : written(camera.whole) });
  },
  hover: (point) => showTooltip(point && pointedAt(point, scene), point, camera),
  click(point, pointer) {
    const { paper, theme } = pointedAt(point, scene, pointer) ?? {};
    showTooltip(null, null, camera);
    const closed = { paper: "", entity: "" };
    if (theme) go({ ...withValue(theme), ...closed });
    else go(paper ? showPaper(paper) : closed);
  },
  isSelecting: () => canvas.classList.contains("selecting"),
  drawRegion(from, to) {
    const [[x, y], [toX, toY]] = [camera.toMap(...from), camera.toMap(...to)];
    scene.region = [Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY)];
    showTooltip(null, null, camera);
    redraw();
  },
  selectRegion() {
    setSelecting(false);
    go({ region: written(scene.region), paper: "", entity: "" });
  },
};

function lightScene() {
  const entity = graph.entityById.get(state.entity);
  const filtered = selection().filtered ? selection().members : null;
  scene.open = graph.paperById.get(state.paper);
  scene.linked = scene.open?.related.slice(0, LINKS_SHOWN).map(({ paper }) => paper) ?? [];
  scene.lit = entity ? papersUnder(entity) : filtered;
  scene.litThemes = scene.lit && new Set([...scene.lit].flatMap((paper) => [paper.theme, paper.subtheme]));
  scene.region = region();
  redraw();
}

/** A paper opened from a list may lie outside the window. */
function bringIntoView() {
  if (state.at && scene.open && camera.width && !camera.sees(scene.open)) {
    flyTo([scene.open.x, scene.open.y, camera.zoom]);
  }
}

export function startMap() {
  listenToGestures(canvas, gestures);
  const actions = {
    "map-in": () => gestures.zoom(1.6),
    "map-out": () => gestures.zoom(1 / 1.6),
    "map-reset": gestures.reset,
    "map-select": () => setSelecting(!gestures.isSelecting()),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  new ResizeObserver(drawNow).observe(canvas);
  // Pointing at a paper in a list shows where it lies.
  addEventListener("pointerover", (event) => {
    const id = event.target.closest("[data-paper]")?.dataset.paper;
    if (isShowing("map") && event.target !== canvas) showRing(graph.paperById.get(id), camera);
  });

  watchView(
    "map",
    () => [],
    () => {
      camera.frame(graph.papers, 0.015 + 1.6 * spreadFor(graph.papers.length)); // room for the coasts

      surveyLand(graph.themes, graph.papers.length);
    },
  );
  watchView(
    "map",
    () => [revisions.colours],
    () => {
      scene.palette = readPalette();
      forgetLettering();
      redraw();
    },
  );
  watchView("map", () => [selection(), state.paper, state.entity, revisions.details], lightScene);
  watchView("map", () => [state.at, state.paper, state.is.join(), scene.linked.length], followAddress);
  watchView("map", () => [state.paper], bringIntoView);
}
