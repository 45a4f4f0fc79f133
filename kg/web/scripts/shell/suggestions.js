// What the search box offers for the text typed so far.

import { graph } from "../data/graph.js";
import { nameKey, nameMatch } from "../data/spelling.js";
import { paperCount } from "../data/topics.js";
import { withTopic } from "../filters/topics.js";
import { withValue } from "../filters/values.js";
import { el, icon } from "../ui/dom.js";
import { paperTitle, showEntity, showPaper, themeDot } from "../ui/references.js";
import { capitalised, counted } from "../ui/wording.js";

const CLOSED_PANEL = { paper: "", entity: "" };
/** One or two letters occur inside nearly every name, so they must start one. */
const SHORTEST_INNER_MATCH = 3;

/** A whole name first; then the biggest, where starting with the text counts threefold. */
function best(items, key, size, count) {
  const found = [];
  for (const item of items) {
    const match = nameMatch(item, key);
    if (match < 0 || (match === 2 && key.length < SHORTEST_INNER_MATCH)) continue;
    found.push({ item, score: (size(item) + 0.5) * [1000, 3, 1][match] });
  }
  return found
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ item }) => item);
}

function entitySuggestion(entity, key) {
  const alias =
    !nameKey(entity.label).includes(key) && entity.names.find((name) => nameKey(name).includes(key));
  const count = paperCount(entity);
  return {
    mark: el(`i.shape.${entity.type}`),
    label: [entity.label, alias && el("small", {}, ` ${alias}`)],
    note: `${capitalised(entity.type)} · ${count ? counted(count, "paper") : "only mentioned"}`,
    change: () => (count ? { ...withTopic(entity), ...CLOSED_PANEL } : showEntity(entity)),
  };
}

function valueSuggestion(value, mark) {
  return {
    mark,
    label: value.label,
    note: `${value.column.title} · ${counted(value.papers.length, "paper")}`,
    change: () => ({ ...withValue(value), ...CLOSED_PANEL }),
  };
}

function paperSuggestion(paper) {
  return { mark: icon("paper"), label: paperTitle(paper), note: "Paper", change: () => showPaper(paper) };
}

export function suggestionsFor(text) {
  const key = nameKey(text);
  if (!key) return [];
  const values = (column) => best(graph.columns.get(column).values, key, (value) => value.papers.length, 2);
  return [
    ...best(graph.entities, key, paperCount, 5).map((entity) => entitySuggestion(entity, key)),
    ...values("theme").map((theme) => valueSuggestion(theme, themeDot(theme))),
    ...values("author").map((author) => valueSuggestion(author, icon("person"))),
    ...best(graph.papers, key, () => 1, 3).map(paperSuggestion),
  ];
}
