// One group of choices in the sidebar. Whether it is open, and how far, outlives each redrawing.

import { nameKey, nameMatch } from "../data/spelling.js";
import { el, fill, icon } from "../ui/dom.js";
import { number } from "../ui/wording.js";

/** A longer list is quicker to search than to scroll. */
const MOST_CHOICES = 40;
const memory = new Map();

/** One choice: `{item, count, chosen, toggle}`, and perhaps a `mark` and whether it is `nested`. */
function choiceRow(key, { item, count, chosen, toggle, mark, nested }) {
  const attributes = { type: "button", "aria-pressed": chosen, "data-focus": `${key}:${item.id}` };
  return el(
    nested ? "button.choice.nested" : "button.choice",
    { ...attributes, title: item.label, onclick: toggle },
    mark?.() ?? el("i.box", {}, icon("check")),
    el("span.label", {}, item.label),
    el("span.count", {}, number(count)),
  );
}

function remembered(key, open) {
  if (!memory.has(key)) memory.set(key, { open, expanded: false, typed: "" });
  return memory.get(key);
}

/** The first `first` items as choices, which expand into a list that can be searched. */
export function choiceList(key, title, items, choice, first) {
  const kept = memory.get(key);
  const rows = el("div.choices");
  const box = el("div");
  const drawRows = () => {
    const typed = nameKey(kept.typed);
    const found = kept.expanded && typed ? items.filter((item) => nameMatch(item, typed) >= 0) : items;
    const shown = found.slice(0, kept.expanded ? Math.max(MOST_CHOICES, first * 4) : first);
    fill(
      rows,
      shown.length ? shown.map((item) => choiceRow(key, choice(item))) : el("p.hint", {}, "None found"),
    );
  };
  const oninput = (event) => {
    kept.typed = event.target.value;
    drawRows();
  };
  const onclick = () => {
    kept.expanded = !kept.expanded;
    draw();
  };
  const draw = () => {
    const named = { "aria-label": `Find in ${title}`, "data-focus": `${key} finder` };
    const finder = el("input.finder", {
      type: "search",
      placeholder: "Find…",
      value: kept.typed,
      oninput,
      ...named,
    });
    const label = kept.expanded ? "Fewer" : `${number(items.length - first)} more`;
    const more = el("button.button.more", { type: "button", "data-focus": `${key} more`, onclick }, label);
    drawRows();
    fill(box, kept.expanded && finder, rows, (kept.expanded || items.length > first) && more);
  };
  draw();
  return box;
}

/** `content` is only called once the group is open. */
export function facet(key, title, open, content) {
  const kept = remembered(key, open);
  const body = el("div", {}, kept.open && content());
  const ontoggle = (event) => {
    kept.open = event.target.open;
    if (kept.open && !body.hasChildNodes()) fill(body, content());
  };
  const summary = el("summary", { "data-focus": `${key} title` }, el("span", {}, title), icon("down"));
  return el("details.facet", { open: kept.open, "data-facet": key, ontoggle }, summary, body);
}
