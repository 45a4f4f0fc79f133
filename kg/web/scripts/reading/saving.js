// The buttons that save a list of papers.

import { graph } from "../data/graph.js";
import { button, saveFile } from "../ui/parts.js";
import { toBibtex } from "./bibtex.js";
import { toCsv } from "./csv.js";

export function saveButtons(papers, name) {
  const options = { symbol: "save", disabled: !graph.detailed };
  return [
    button("CSV", () => saveFile(`${name}.csv`, "text/csv", toCsv(papers)), options),
    button("BibTeX", () => saveFile(`${name}.bib`, "application/x-bibtex", toBibtex(papers)), options),
  ];
}
