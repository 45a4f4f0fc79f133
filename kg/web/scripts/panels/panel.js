// The panel beside the view: an open paper, an open entity, or the papers that the filters leave.

import { graph } from "../data/graph.js";
import { selection } from "../filters/selection.js";
import { currentView } from "../shell/views.js";
import { go, revisions, state, watch } from "../state.js";
import { byId, el, fill } from "../ui/dom.js";
import { button, emptyState, iconButton } from "../ui/parts.js";
import { counted } from "../ui/wording.js";
import { entityPanel } from "./entity.js";
import { paperPanel } from "./paper.js";
import { resultsPanel } from "./results.js";

const panel = byId("panel");
let opener = null;
let listScroll = 0;

function isListing() {
  return selection().filtered && currentView() === "map";
}

function openItem() {
  const [paper, entity] = [graph.paperById.get(state.paper), graph.entityById.get(state.entity)];
  if (paper) return paperPanel(paper);
  if (entity) return entityPanel(entity);
  return emptyState(
    `“${state.paper || state.entity}” is not in this graph`,
    "It may have been removed or renamed. Search for it above.",
  );
}

function closers() {
  const close = () => go({ paper: "", entity: "" });
  const back =
    isListing() &&
    button(counted(selection().papers.length, "paper"), close, { symbol: "back", kind: "more" });
  return el("div.panel-bar", {}, back, iconButton("close", "Close the panel", close));
}

function drawPanel() {
  const open = state.paper || state.entity;
  const [before, hadKeyboard] = [panel.dataset.shows, panel.contains(document.activeElement)];
  const shows = open ? `item ${state.paper} ${state.entity}` : isListing() ? `list ${selection().key}` : "";
  if (before?.startsWith("list")) listScroll = open ? panel.scrollTop : 0;
  panel.dataset.shows = shows;
  panel.hidden = !shows;
  fill(panel, open ? [closers(), openItem()] : shows && resultsPanel());
  if (shows === before) return;
  panel.scrollTop = open ? 0 : listScroll;
  // The keyboard follows the reader into the panel, and goes back when it closes.
  if (open && !hadKeyboard) opener = document.activeElement;
  if (open && before !== undefined) panel.focus({ preventScroll: true });
  else if (hadKeyboard) (shows ? panel : opener)?.focus({ preventScroll: true });
}

export function startPanel() {
  watch(() => [state.paper, state.entity, isListing() && selection(), revisions.details], drawPanel);
}
