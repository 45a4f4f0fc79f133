// Shortcuts that work anywhere outside a text box. The help dialog in explorer.html lists them.

import { graph } from "../data/graph.js";
import { selection } from "../filters/selection.js";
import { toggleStatus } from "../reading/list.js";
import { go, state } from "../state.js";
import { byId } from "../ui/dom.js";
import { showPaper } from "../ui/references.js";
import { showFilters } from "./sidebar.js";
import { openTab } from "./views.js";

function step(direction) {
  const { papers } = selection();
  const next = papers[papers.indexOf(graph.paperById.get(state.paper)) + direction];
  if (next) go(showPaper(next), { replace: Boolean(state.paper) });
}

function mark(status) {
  const paper = graph.paperById.get(state.paper);
  if (paper) toggleStatus(paper, status);
}

const SHORTCUTS = {
  "/": () => byId("search").select(),
  "?": () => byId("help").showModal(),
  Escape: () =>
    document.body.classList.contains("filtering") ? showFilters(false) : go({ paper: "", entity: "" }),
  j: () => step(1),
  k: () => step(-1),
  s: () => mark("keep"),
  x: () => mark("drop"),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((digit) => [digit, () => openTab(digit - 1)])),
};

export function startKeyboard() {
  byId("help-button").addEventListener("click", SHORTCUTS["?"]);
  byId("skip").addEventListener("click", () => byId("main").focus());
  addEventListener("keydown", (event) => {
    const typing = event.target.closest("input:not([type=checkbox]), textarea, select");
    const taken = event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
    if (typing || taken || !Object.hasOwn(SHORTCUTS, event.key)) return;
    event.preventDefault();
    SHORTCUTS[event.key]();
  });
}
