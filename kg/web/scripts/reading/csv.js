// Papers as a CSV file that no spreadsheet will run.

import { graph } from "../data/graph.js";
import { COMPARISON } from "./comparison.js";
import { entryOf } from "./list.js";

/** Without it Excel reads UTF-8 as Latin-1. */
const BYTE_ORDER_MARK = "\uFEFF";

/** A leading apostrophe keeps text from being taken for a formula. */
function cell(text) {
  const inert = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}

function comparisonText(value) {
  if (typeof value !== "string") return value.map((entity) => entity.label).join("; ") || "not stated";
  return value || (graph.about.abstracts ? "not stated" : "not in this page");
}

function row(paper) {
  const { status, note } = entryOf(paper);
  const title = paper.madeUp ? `${paper.title} [made-up title]` : paper.title;
  const authors = paper.authors.map((author) => author.label).join("; ");
  const compared = Object.values(COMPARISON).map((column) => comparisonText(column(paper)));
  return [paper.id, title, authors, paper.year, paper.venue, paper.url ?? "", ...compared, status, note];
}

export function toCsv(papers) {
  const compared = Object.keys(COMPARISON).map((name) => name.toLowerCase());
  const header = ["id", "title", "authors", "year", "venue", "url", ...compared, "status", "note"];
  return (
    BYTE_ORDER_MARK + [header, ...papers.map(row)].map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")
  );
}
