// Filtering by year, venue, theme, author or one of the user's columns.
// In the URL: `is=COLUMN:VALUE`, where values of one column are alternatives, and `range=COLUMN:LOW:HIGH`.

import { graph } from "../data/graph.js";
import { state, toggled } from "../state.js";
import { unknownFilter } from "./listed.js";
import { literal } from "./sparql.js";

function written(value) {
  return `${value.column.key}:${value.id}`;
}

export function hasValue(value) {
  return state.is.includes(written(value));
}

export function onlyValue(value) {
  return { is: [written(value)] };
}

function apartFrom(list, key) {
  return list.filter((text) => !text.startsWith(`${key}:`));
}

/** Choosing a theme lets go of the camera, so that the map can turn to it. */
function camera(value) {
  return value.column.key === "theme" ? { at: "" } : {};
}

/** The change that makes this the one chosen value of its column. */
export function withValue(value) {
  return { is: [...apartFrom(state.is, value.column.key), written(value)], ...camera(value) };
}

/** Choosing a subtheme narrows its chosen theme, and the other way round. */
export function toggleValue(value) {
  const relatives = [value.parent, ...(value.children ?? [])].filter(Boolean).map(written);
  return {
    is: toggled(state.is, written(value)).filter((text) => !relatives.includes(text)),
    ...camera(value),
  };
}

export function rangeOf(column) {
  const text = state.range.find((other) => other.startsWith(`${column.key}:`)) ?? "";
  const [, low = "", high = ""] = text.split(":");
  return [low, high].map((end) => (end.trim() && Number.isFinite(Number(end)) ? String(Number(end)) : ""));
}

export function withRange(column, [low, high]) {
  return {
    range: [...apartFrom(state.range, column.key), low || high ? `${column.key}:${low}:${high}` : ""],
  };
}

function valuePatterns(column, values, number) {
  const terms = values.map((value) => value.term ?? literal(value.label));
  const pattern = `?paper ${column.predicate} ?value${number} .`;
  // By the name as each paper writes it: an author's node can stand for several spellings.
  if (column.key === "author") {
    const list = `CONCAT("; ", ?value${number}, "; ")`;
    const tests = values.map((value) => `CONTAINS(${list}, ${literal(`; ${value.label}; `)})`);
    return [pattern, `FILTER(${tests.join(" || ")})`];
  }
  // Numbers are compared by value, since 5 and 5.0 are one choice but two terms.
  if (values.some((value) => /^-?\d/.test(value.term))) {
    return [pattern, `FILTER(${terms.map((term) => `?value${number} = ${term}`).join(" || ")})`];
  }
  if (terms.length === 1) return [`?paper ${column.predicate} ${terms[0]} .`];
  return [`VALUES ?value${number} { ${terms.join(" ")} }`, pattern];
}

function valueFilter(key) {
  const chosen = state.is.filter((text) => text.startsWith(`${key}:`));
  const column = graph.columns.get(key);
  const values = chosen.map((text) => column?.valueById.get(text.slice(key.length + 1))).filter(Boolean);
  const removal = () => ({ is: state.is.filter((text) => text.split(":")[0] !== key) });
  if (!values.length) return unknownFilter(chosen.join(", ") || key, removal);
  return {
    kind: column.title,
    label: values.map((value) => value.label).join(" or "),
    column,
    values,
    papers: new Set(values.flatMap((value) => value.papers)),
    sparql: (number) => valuePatterns(column, values, number),
    removal,
  };
}

function rangeFilter(column) {
  const [low, high] = rangeOf(column);
  if (!low && !high) return [];
  const within = ({ label }) =>
    (!low || Number(label) >= Number(low)) && (!high || Number(label) <= Number(high));
  const tests = (variable) =>
    [low && `${variable} >= ${low}`, high && `${variable} <= ${high}`].filter(Boolean);
  const openEnded = low ? `${low} or more` : `${high} or less`;
  return {
    kind: column.title,
    label: low && high ? `${low} to ${high}` : openEnded,
    column,
    papers: new Set(column.values.filter(within).flatMap((value) => value.papers)),
    sparql: (number) => [
      `?paper ${column.predicate} ?value${number} .`,
      `FILTER(${tests(`?value${number}`).join(" && ")})`,
    ],
    removal: () => withRange(column, ["", ""]),
  };
}

export function valueFilters() {
  const keys = new Set(state.is.map((text) => text.split(":")[0]));
  const numeric = [...graph.columns.values()].filter((column) => column.numeric);
  return [...[...keys].map(valueFilter), ...numeric.flatMap(rangeFilter)];
}
