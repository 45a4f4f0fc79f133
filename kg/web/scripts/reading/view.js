// The reading list as a table that sets its papers side by side.

import { graph } from "../data/graph.js";
import { watchView } from "../shell/views.js";
import { go, revisions, watch } from "../state.js";
import { byId, el, fill } from "../ui/dom.js";
import { button, emptyState, notStated } from "../ui/parts.js";
import { byline, entityChips, paperLink } from "../ui/references.js";
import { counted, number } from "../ui/wording.js";
import { noteBox, statusButton, updateControls } from "./buttons.js";
import { COMPARISON } from "./comparison.js";
import { listed } from "./list.js";
import { saveButtons } from "./saving.js";

const GROUPS = { keep: "Kept", "": "With a note only", drop: "Dropped" };

function columns() {
  return Object.entries(COMPARISON).filter(([name]) => graph.about.abstracts || name !== "Result");
}

function row(paper) {
  const cells = columns().map(([name, column]) => {
    const value = column(paper);
    const content = typeof value === "string" ? value : entityChips(value);
    return el("td", { "data-column": name }, content || notStated());
  });
  const controls = el(
    "div.row",
    {},
    statusButton(paper, "keep"),
    statusButton(paper, "drop"),
    noteBox(paper),
  );
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, paperLink(paper), el("p.byline", {}, byline(paper)), controls),
    cells,
  );
}

function table(papers) {
  const heads = columns().map(([name, column]) => {
    const stated = papers.filter((paper) => column(paper).length).length;
    return el(
      "th",
      { scope: "col" },
      name,
      el("small", {}, `stated in ${number(stated)} of ${number(papers.length)}`),
    );
  });
  const head = el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Paper"), heads));
  return el("div.table-frame", {}, el("table.comparison", {}, head, el("tbody", {}, papers.map(row))));
}

function group([status, title]) {
  const papers = listed(status);
  if (!papers.length) return null;
  const heading = el("h2", {}, title, el("small", {}, counted(papers.length, "paper")));
  const save = el("div.row", {}, saveButtons(papers, status === "keep" ? "reading-list" : "other-papers"));
  return el("section.card-group", {}, el("header", {}, heading, save), table(papers));
}

function drawReadingList() {
  const groups = Object.entries(GROUPS).map(group).filter(Boolean);
  const advice =
    "Press the bookmark on any paper. Kept papers are compared here side by side, and this browser remembers them.";
  const browse = button("Browse the papers", () => go({ view: "cards" }), { kind: "primary" });
  fill(
    byId("reading-view"),
    groups.length ? groups : emptyState("Your reading list is empty", advice, browse),
  );
}

export function startReadingList() {
  watch(
    () => [revisions.reading, revisions.details],
    () => {
      updateControls();
      byId("kept-count").textContent = listed("keep").length || "";
    },
  );
  // Typing a note must not redraw the table around it.
  const membership = () =>
    Object.keys(GROUPS).map((status) =>
      listed(status)
        .map((paper) => paper.index)
        .join(),
    );
  watchView("reading", () => [...membership(), revisions.details], drawReadingList);
}
