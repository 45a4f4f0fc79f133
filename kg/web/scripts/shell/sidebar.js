// The filters, each choice with the number of papers it would leave.

import { graph } from "../data/graph.js";
import { ancestors, isUmbrella, mostCommon, tallyTopics } from "../data/topics.js";
import { passing, selection } from "../filters/selection.js";
import { hasTopic, withoutTopic, withTopic } from "../filters/topics.js";
import { hasValue, rangeOf, toggleValue, withRange } from "../filters/values.js";
import { go, watch } from "../state.js";
import { byId, el, fill } from "../ui/dom.js";
import { themeDot } from "../ui/references.js";
import { capitalised, counted, coverage, number } from "../ui/wording.js";
import { choiceList, facet } from "./facet.js";

const FIRST_CHOICES = 5;
const FIRST_THEMES = 6;
/** A column with more distinct numbers than this, like a mean rating, is filtered by range. */
const MOST_NUMBERS_AS_CHOICES = 12;

function applying(change) {
  return () => go({ ...change(), paper: "", entity: "" });
}

/** Generic entities and umbrella terms say too little to lead a list. Nearly every metric is generic, though. */
function leads(entity) {
  return entity.type === "metric" || (!entity.generic && !isUmbrella(entity));
}

function topicFacet(type, { ranked, covered }, open) {
  const title = `${capitalised(type)}s`;
  return facet(type, title, open, () => {
    const counts = new Map(ranked);
    const chosen = selection().filters.flatMap(({ entity }) => (entity?.type === type ? [entity] : []));
    const above = new Set(chosen.flatMap((entity) => [...ancestors(entity)]));
    const all = [...counts.keys()].filter((entity) => !above.has(entity));
    const items = [...new Set([...chosen, ...all.slice(0, 30 * FIRST_CHOICES).filter(leads), ...all])];
    const choice = (entity) => ({
      item: entity,
      count: counts.get(entity) ?? 0,
      chosen: hasTopic(entity),
      mark: () => el(`i.shape.${type}`),
      toggle: applying(() => (hasTopic(entity) ? withoutTopic(entity) : withTopic(entity))),
    });
    const note = el("p.hint", {}, coverage(covered, selection().papers.length, type));
    return [note, items.length > 0 && choiceList(type, title, items, choice, FIRST_CHOICES)];
  });
}

function rangeInputs(column) {
  const numbers = column.values.map((value) => Number(value.label)).sort((a, b) => a - b);
  const onchange = () => {
    const ends = inputs.map((input) => input.value);
    // After the browser has moved the keyboard on, so that redrawing puts it back in the right box.
    setTimeout(applying(() => withRange(column, ends)));
  };
  const inputs = ["from", "to"].map((end, place) => {
    const name = `${column.title} ${end}`;
    const shown = { value: rangeOf(column)[place], placeholder: numbers.at(-place) };
    return el("input", {
      type: "number",
      step: "any",
      "aria-label": name,
      "data-focus": name,
      onchange,
      ...shown,
    });
  });
  return el("div.range", {}, inputs[0], "to", inputs[1]);
}

/** A chosen theme opens to show its subthemes. */
function withSubthemes(values) {
  const isOpen = (theme) => hasValue(theme) || theme.children.some(hasValue);
  const parents = [...new Set(values.map((theme) => theme.parent ?? theme))];
  const openFirst = [...parents.filter(isOpen), ...parents.filter((theme) => !isOpen(theme))];
  return openFirst.flatMap((theme) => [
    theme,
    ...(isOpen(theme) ? values.filter((v) => v.parent === theme) : []),
  ]);
}

function valueChoices(column, counts) {
  const isTheme = column.key === "theme";
  const values = [...new Set([...counts.keys(), ...column.values.filter(hasValue)])];
  if (column.numeric) values.sort((a, b) => b.label - a.label);
  else if (!isTheme) values.sort((a, b) => hasValue(b) - hasValue(a));
  const items = isTheme ? withSubthemes(values) : values;
  const choice = (value) => ({
    item: value,
    count: counts.get(value) ?? 0,
    chosen: hasValue(value),
    mark: isTheme ? () => themeDot(value) : null,
    nested: Boolean(value.parent),
    toggle: applying(() => toggleValue(value)),
  });
  const first = isTheme ? FIRST_THEMES + items.filter((theme) => theme.parent).length : FIRST_CHOICES;
  return choiceList(column.key, column.title, items, choice, first);
}

function columnFacet(column, open) {
  // A column that gives every paper the same value cannot tell them apart.
  if (column.values.every((value) => value.papers.length === graph.papers.length)) return null;
  return facet(column.key, column.key === "theme" ? "Themes" : column.title, open, () => {
    // Values of one column are alternatives, so its own filter is left out of its counts.
    const papers = passing(selection().filters.filter((filter) => filter.column !== column));
    const cells = papers.map((paper) => column.cells[paper.index]);
    const given = cells.filter((cell) => cell.length).length;
    const gaps = given < papers.length && column.key !== "theme";
    const byRange = column.numeric && column.values.length > MOST_NUMBERS_AS_CHOICES;
    return [
      gaps && el("p.hint", {}, `Stated for ${number(given)} of ${counted(papers.length, "paper")}`),
      byRange && rangeInputs(column),
      (!byRange || column.key === "year") && valueChoices(column, new Map(mostCommon(cells.flat()))),
    ];
  });
}

function drawSidebar() {
  const tally = tallyTopics(selection().papers);
  const column = (key, open) => columnFacet(graph.columns.get(key), open);
  const own = [...graph.columns.keys()].filter((key) => key.startsWith("field."));
  fill(
    byId("facets"),
    column("theme", true),
    ["technique", "dataset", "task"].map((type) => topicFacet(type, tally[type], true)),
    ["concept", "metric"].map((type) => topicFacet(type, tally[type], false)),
    ["year", "venue"].map((key) => column(key, true)),
    own.map((key) => column(key, own.length <= 2)),
    column("author", false),
  );
  byId("filters-done").textContent = `Show ${counted(selection().papers.length, "paper")}`;
}

/** On a narrow screen the sidebar is a drawer. */
export function showFilters(open) {
  document.body.classList.toggle("filtering", open);
  byId("filters-button").setAttribute("aria-expanded", open);
  byId(open ? "filters-done" : "filters-button").focus();
}

export function startSidebar() {
  byId("filters-button").addEventListener("click", () => showFilters(true));
  for (const id of ["filters-done", "backdrop"]) byId(id).addEventListener("click", () => showFilters(false));
  watch(() => [selection()], drawSidebar);
}
