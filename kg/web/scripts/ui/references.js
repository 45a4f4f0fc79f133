// How papers, entities and themes are named and linked wherever they appear.

import { onlyValue, withValue } from "../filters/values.js";
import { addressOf, go } from "../state.js";
import { el } from "./dom.js";
import { capitalised, counted, number, shortened } from "./wording.js";

const AUTHORS_IN_A_BYLINE = 3;
const LENGTH_THAT_SHOWS_A_SUBTITLE = 40;

/** A real link, so that it can be copied or opened in a new tab; a plain click keeps the rest of the view. */
function pageLink(selector, address, change, attributes, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(change());
  };
  return el(selector, { href: addressOf(address), onclick, ...attributes }, children);
}

export function showPaper(paper) {
  return { paper: paper.id, entity: "" };
}

export function showEntity(entity) {
  return { entity: entity.id, paper: "" };
}

export function paperTitle(paper) {
  const why = "The input gave no title, so this one was made from the abstract.";
  return [paper.title, paper.madeUp && [" ", el("span.made-up", { title: why }, "made-up title")]];
}

/** What the paper is probably known as: the name before its title's colon, or the name it introduced. */
function nickname(paper, length) {
  const [start, subtitle] = paper.title.split(": ");
  const introduced = paper.edges
    .filter(({ entity }) => entity.origin === paper)
    .map(({ entity }) => entity.label);
  return [subtitle && start, ...introduced].find((name) => name && name.length <= length);
}

/** A paper in about `length` letters. Made-up titles get a ≈. */
export function briefTitle(paper, length) {
  const name = length < LENGTH_THAT_SHOWS_A_SUBTITLE && nickname(paper, length);
  return `${paper.madeUp ? "≈ " : ""}${name || shortened(paper.title, length)}`;
}

export function paperLink(paper) {
  const change = showPaper(paper);
  return pageLink("a.paper-link", change, () => change, { dir: "auto" }, paperTitle(paper));
}

export function entityLink(selector, entity, ...children) {
  const change = showEntity(entity);
  const title = `${capitalised(entity.type)}: ${entity.label}`;
  return pageLink(`${selector}.${entity.type}`, change, () => change, { title }, children);
}

export function entityChip(entity, count) {
  const label = el("span", {}, shortened(entity.label, 60));
  return entityLink("a.chip", entity, el("i.shape"), label, count ? el("small", {}, number(count)) : null);
}

export function entityChips(entities) {
  return entities.length
    ? el(
        "div.chips",
        {},
        entities.map((entity) => entityChip(entity)),
      )
    : null;
}

/** A link that lists the papers with this author, theme or other value. */
export function valueLink(selector, value, ...children) {
  const change = () => ({ ...withValue(value), paper: "", entity: "" });
  return pageLink(selector, onlyValue(value), change, {}, children.length ? children : value.label);
}

export function themeDot(theme) {
  return el("i.dot", { "--colour": theme ? `var(--theme-${theme.colour})` : "var(--no-theme)" });
}

export function venueAndYear(paper) {
  return [paper.venue, paper.year].filter(Boolean).join(" ");
}

export function byline(paper) {
  const names = paper.authors.map((author) => author.label);
  const others = names.length - AUTHORS_IN_A_BYLINE;
  const shown = names.slice(0, AUTHORS_IN_A_BYLINE).join(", ");
  return [others > 0 ? `${shown} and ${counted(others, "other")}` : shown, venueAndYear(paper)]
    .filter(Boolean)
    .join(" · ");
}
