// A query's answer as a table, and the papers in it.

import { graph, iriOf } from "../data/graph.js";
import { papersUnder } from "../data/topics.js";
import { el } from "../ui/dom.js";
import { paged } from "../ui/parts.js";
import { entityChip, paperLink } from "../ui/references.js";

/** Room for a heading and a first row. */
const LEAST_ANSWER_PIXELS = 160;

const FIRST_ROWS = 50;
let known = null;

/** Papers and entities by IRI, and papers by what a query may select in place of their IRI. */
function lookUp() {
  known ??= {
    papers: new Map(graph.papers.map((paper) => [iriOf("paper", paper), paper])),
    entities: new Map(graph.entities.map((entity) => [iriOf("entity", entity), entity])),
    titles: new Map(graph.papers.map((paper) => [paper.title, paper])),
  };
  return known;
}

function paperOf(term, variable) {
  if (term.type === "uri") return lookUp().papers.get(term.value);
  // A count of 3 is not the paper with the id "3".
  return (
    lookUp().titles.get(term.value) ??
    (/id$|^paper$/i.test(variable) ? graph.paperById.get(term.value) : null)
  );
}

function shortIri(iri) {
  const [prefix, start] =
    Object.entries(graph.about.prefixes).find(([, known]) => iri.startsWith(known)) ?? [];
  return prefix ? `${prefix}:${iri.slice(start.length)}` : iri;
}

function cell(term, variable) {
  if (!term) return el("td");
  const paper = paperOf(term, variable);
  if (term.type !== "uri")
    return el("td", {}, paper?.title === term.value ? paperLink(paper) : String(term.value));
  const entity = lookUp().entities.get(term.value);
  return el("td", {}, paper ? paperLink(paper) : entity ? entityChip(entity) : shortIri(term.value));
}

export function answerTable({ head, results }) {
  const row = (bindings) =>
    el(
      "tr",
      {},
      head.vars.map((variable) => cell(bindings[variable], variable)),
    );
  const [body, more] = paged(el("tbody"), results.bindings, row, FIRST_ROWS, 200);
  const heads = el(
    "thead",
    {},
    el(
      "tr",
      {},
      head.vars.map((variable) => el("th", { scope: "col" }, variable)),
    ),
  );
  return [el("div.table-frame", {}, el("table.answers", {}, heads, body)), more];
}

/** The papers that an answer names; if it names none, those of the entities it names. */
export function papersIn({ results }) {
  const terms = results.bindings.flatMap(Object.entries);
  const papers = terms.map(([variable, term]) => paperOf(term, variable)).filter(Boolean);
  const entities = new Set(terms.map(([, term]) => lookUp().entities.get(term.value)).filter(Boolean));
  return [...new Set(papers.length ? papers : [...entities].flatMap((entity) => [...papersUnder(entity)]))];
}

/** The papers whose IRIs a Turtle answer holds, in full or with the prefix `paper:`. */
export function papersInTurtle(text) {
  const prefixed = (name) => graph.about.iris.paper.prefix + name.replace(/\\(.)/g, "$1").replace(/\.$/, "");
  const iris = [...text.matchAll(/<([^<>\s]+)>|\bpaper:([^\s,;]+)/g)].map(
    ([, iri, name]) => iri ?? prefixed(name),
  );
  return [...new Set(iris.map((iri) => lookUp().papers.get(iri)).filter(Boolean))];
}

/** On a phone the text box fills the pane, so an answer would arrive out of sight. */
export function showAnswer(output) {
  const pane = output.closest(".workbench");
  const start = output.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (pane.clientHeight - start < LEAST_ANSWER_PIXELS) pane.scrollBy(0, start - pane.clientHeight / 8);
}
