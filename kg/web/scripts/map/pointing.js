// What lies under the pointer, and the card that says so.

import { entitiesOf } from "../data/graph.js";
import { byId, el, fill } from "../ui/dom.js";
import { byline, paperTitle, themeDot } from "../ui/references.js";
import { capitalised, counted } from "../ui/wording.js";

/** How near to a dot, in pixels, counts as on it. */
const REACH = { mouse: 10, touch: 22 };
const OFFSET = 14;

/** `{paper}`, `{theme}` or null. Names lie on top of dots, and highlighted dots on top of the rest. */
export function pointedAt([x, y], { camera, visible, lit, labels }, pointer = "mouse") {
  const label = labels.find(
    (box) => x >= box.left && x <= box.left + box.width && y >= box.top && y <= box.top + box.height,
  );
  let nearest = null;
  let least = label ? 3 : (REACH[pointer] ?? REACH.mouse);
  for (const paper of label?.theme ? [] : visible) {
    const behind = lit && !lit.has(paper) ? 5 : 0;
    const distance = Math.hypot(camera.screenX(paper.x) - x, camera.screenY(paper.y) - y) + behind;
    if (distance < least) [nearest, least] = [paper, distance];
  }
  return nearest ? { paper: nearest } : (label ?? null);
}

function paperCard(paper) {
  const proposed = entitiesOf(paper, { role: "proposes" }).map((entity) => entity.label);
  return [
    el("b", {}, paperTitle(paper)),
    el("p", {}, byline(paper)),
    proposed.length > 0 && el("p", {}, `Proposes ${proposed.join(", ")}`),
    paper.theme &&
      el("p.theme-name", {}, themeDot(paper.theme), capitalised((paper.subtheme ?? paper.theme).label)),
  ];
}

function themeCard(theme) {
  return [
    el("b", {}, capitalised(theme.label)),
    el("p", {}, theme.entities.map((entity) => entity.label).join(" · ")),
    el("p.theme-name", {}, themeDot(theme), `${counted(theme.papers.length, "paper")}. Click to list them.`),
  ];
}

/** Ring a paper's dot without drawing the map again; null takes the ring away. */
export function showRing(paper, camera) {
  const ring = byId("map-ring");
  ring.hidden = !paper || !camera.sees(paper);
  if (paper) ring.style.translate = `${camera.screenX(paper.x)}px ${camera.screenY(paper.y)}px`;
}

export function showTooltip(target, point, camera) {
  const tooltip = byId("map-tooltip");
  tooltip.hidden = !target;
  byId("map").style.cursor = target ? "pointer" : "";
  showRing(target?.paper, camera);
  if (!target) return;
  fill(tooltip, target.paper ? paperCard(target.paper) : themeCard(target.theme));
  const beside = (at, size, room) =>
    Math.max(4, at + OFFSET + size < room ? at + OFFSET : at - OFFSET - size);
  const left = beside(point[0], tooltip.offsetWidth, camera.width);
  tooltip.style.translate = `${left}px ${beside(point[1], tooltip.offsetHeight, camera.height)}px`;
}
