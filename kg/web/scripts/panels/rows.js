// Lists of papers in a panel.

import { statusButton } from "../reading/buttons.js";
import { el } from "../ui/dom.js";
import { paged } from "../ui/parts.js";
import { paperLink, themeDot } from "../ui/references.js";

export function paperRow(paper, ...details) {
  const text = el("div", {}, paperLink(paper), details);
  return el(
    "li.paper-row",
    { "data-paper": paper.id },
    themeDot(paper.theme),
    text,
    statusButton(paper, "keep"),
  );
}

/** Nothing at all for no items, so that their section is left out. */
export function rowList(items, row, first) {
  return items.length ? paged(el("ul.paper-rows"), items, row, first) : null;
}
