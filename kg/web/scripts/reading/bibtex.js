// Papers as BibTeX in which no title can become a LaTeX command.

import { withoutAccents } from "../data/spelling.js";
import { entryOf } from "./list.js";

/** Braces get commands rather than backslashes, since BibTeX counts even escaped ones. */
const COMMANDS = {
  "\\": "\\textbackslash{}",
  "{": "\\textbraceleft{}",
  "}": "\\textbraceright{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
};
const VENUE_FIELDS = { article: "journal", inproceedings: "booktitle", misc: "howpublished" };

function escaped(text) {
  return text.replace(/\s+/g, " ").replace(/[\\{}~^&%$#_]/g, (sign) => COMMANDS[sign] ?? `\\${sign}`);
}

/** URLs and DOIs are read verbatim, so they are percent-encoded instead. */
function verbatim(text = "") {
  return text.replace(/[\\{}^\s]/g, encodeURIComponent);
}

/** Braces keep "Food and Drug Administration" one author. */
function authorName({ label }) {
  return /\sand\s|,/i.test(label) ? `{${escaped(label)}}` : escaped(label);
}

function entry(paper, key) {
  const fields = {
    title: `{${escaped(paper.title)}}`,
    author: paper.authors.map(authorName).join(" and "),
    [VENUE_FIELDS[paper.entryType]]: escaped(paper.venue),
    year: paper.year,
    doi: verbatim(paper.doi),
    eprint: verbatim(paper.arxivId),
    url: verbatim(paper.url),
    note: paper.madeUp ? "Title made up from the abstract" : "",
    annote: escaped(entryOf(paper).note),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value ? [`  ${name} = {${value}},\n`] : [],
  );
  return `@${paper.entryType}{${key},\n${lines.join("")}}\n`;
}

export function toBibtex(papers) {
  const taken = new Set();
  const entries = papers.map((paper) => {
    const stem = withoutAccents(paper.id).replace(/[^\w:./-]+/g, "-");
    let key = stem;
    for (let count = 2; taken.has(key.toLowerCase()); count++) key = `${stem}-${count}`;
    taken.add(key.toLowerCase());
    return entry(paper, key);
  });
  return entries.join("\n");
}
