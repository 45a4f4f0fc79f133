// Filtering by typed words. Each word, or "quoted phrase", must start a word somewhere in the paper's
// title, abstract or authors, or in any name of one of its entities.

import { graph } from "../data/graph.js";
import { startsWord, withoutAccents } from "../data/spelling.js";
import { state } from "../state.js";
import { idsOf, literal } from "./sparql.js";

function namesOf(paper) {
  return paper.edges.flatMap(({ entity }) => [entity.label, ...entity.names]);
}

/** Exactly the text that the equivalent SPARQL searches. */
function writtenText(paper) {
  const authors = paper.authors.map((author) => author.label).join("; ");
  return [paper.title, paper.abstract, authors, ...namesOf(paper)].join("\n").toLowerCase();
}

/** The written text, then other ways to type it: "scholkopf" for Schölkopf, "cifar10" for CIFAR-10. */
function searchText(paper) {
  if (paper.searchText) return paper.searchText;
  const written = writtenText(paper);
  const accented = /[À-ɏ]/.test(written) ? written.split(/\s/).filter((word) => /[À-ɏ]/.test(word)) : [];
  const joined = namesOf(paper).filter((name) => name.includes("-"));
  const others = `${withoutAccents(accented.join(" "))}\n${joined.join("\n").toLowerCase().replaceAll("-", "")}`;
  const text = `${written}\n${others}`;
  if (graph.detailed) paper.searchText = text;
  return text;
}

/** Build the search texts a little at a time, so that the first typed letter does not wait for them. */
export function prepareSearch(first = 0) {
  const BATCH = 250;
  graph.papers.slice(first, first + BATCH).forEach(searchText);
  if (first + BATCH < graph.papers.length) setTimeout(prepareSearch, 10, first + BATCH);
}

function wordPattern(word, papers) {
  const abstract = graph.about.abstracts ? "dcterms:abstract|" : "";
  const expression = `(^|[^a-z0-9])${word.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&")}`;
  const respelled = papers.filter((paper) => !startsWord(writtenText(paper), word));
  return [
    "FILTER(EXISTS {",
    `  ?paper dcterms:title|${abstract}kg:authorList|(dcterms:subject|kg:mentions)/kg:name ?text .`,
    `  FILTER(REGEX(LCASE(?text), ${literal(expression)}))`,
    respelled.length ? `} || ?id IN (${idsOf(respelled).join(", ")}))  # these spell it differently` : "})",
  ];
}

/** Lower is better: the whole phrase in the title, then words in the title, then in its entities. */
function rank(paper, words) {
  const title = paper.title.toLowerCase();
  const names = namesOf(paper).join("\n").toLowerCase();
  const found = (text) => words.filter((word) => startsWord(text, word)).length;
  const phrase = words.join(" ");
  return -(4 * title.startsWith(phrase) + 4 * title.includes(phrase) + 3 * found(title) + found(names));
}

export function wordFilters() {
  const typed = [...state.q.toLowerCase().matchAll(/"([^"]+)"|[^\s"]+/g)];
  const words = typed.map(([word, phrase]) => (phrase ?? word).replace(/\s+/g, " ").trim()).filter(Boolean);
  if (!words.length) return [];
  const papers = graph.papers.filter((paper) => words.every((word) => startsWord(searchText(paper), word)));
  const filter = {
    kind: "Search",
    label: state.q.trim(),
    papers: new Set(papers),
    rank: (paper) => rank(paper, words),
    sparql: () => words.flatMap((word) => wordPattern(word, papers)),
    removal: () => ({ q: "" }),
  };
  return [filter];
}
