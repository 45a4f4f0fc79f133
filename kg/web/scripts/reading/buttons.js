// The controls that put a paper on the reading list. They are updated in place, wherever they are.

import { graph } from "../data/graph.js";
import { el } from "../ui/dom.js";
import { button, iconButton } from "../ui/parts.js";
import { entryOf, setNote, toggleStatus } from "./list.js";

const LABELS = { keep: "Keep", drop: "Drop" };

export function statusButton(paper, status, withWords = false) {
  const toggle = () => toggleStatus(paper, status);
  const attributes = {
    "aria-pressed": entryOf(paper).status === status,
    "data-status": status,
    "data-of": paper.id,
  };
  if (withWords) return button(LABELS[status], toggle, { symbol: status, ...attributes });
  return iconButton(status, LABELS[status], toggle, attributes);
}

export function noteBox(paper) {
  const oninput = (event) => setNote(paper, event.target.value);
  const named = {
    "aria-label": `Note on ${paper.title}`,
    "data-of": paper.id,
    "data-focus": `note ${paper.id}`,
  };
  return el("textarea.note", { rows: 2, placeholder: "Add a note", oninput, ...named }, entryOf(paper).note);
}

export function updateControls() {
  for (const control of document.querySelectorAll("[data-of]")) {
    const { status, note } = entryOf(graph.paperById.get(control.dataset.of));
    if (control.dataset.status) control.setAttribute("aria-pressed", control.dataset.status === status);
    else if (control.value !== note) control.value = note;
  }
}
