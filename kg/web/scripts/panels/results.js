// The papers that the filters leave, listed beside the map.

import { edgesUnder } from "../data/topics.js";
import { selection } from "../filters/selection.js";
import { keepAll } from "../reading/list.js";
import { saveButtons } from "../reading/saving.js";
import { el } from "../ui/dom.js";
import { evidenceQuote } from "../ui/marked-text.js";
import { button, toast } from "../ui/parts.js";
import { byline, entityLink } from "../ui/references.js";
import { counted } from "../ui/wording.js";
import { noPapers } from "../views/no-papers.js";
import { paperRow, rowList } from "./rows.js";

const FIRST_ROWS = 30;
/** A longer list is no reading list, and could not be undone by hand. */
const MOST_KEPT_AT_ONCE = 100;

export function resultsPanel() {
  const { papers, filters } = selection();
  if (!papers.length) return noPapers();
  const topics = filters.filter((filter) => filter.entity);
  // Each paper shows the sentence that makes it match the topic chosen last.
  const edges = topics.length ? edgesUnder(topics.at(-1).entity, topics.at(-1).narrowing) : [];
  const evidence = new Map(edges.reverse().map((edge) => [edge.paper, edge]));
  const row = (paper) =>
    paperRow(
      paper,
      el("p.byline", {}, byline(paper)),
      evidence.has(paper) && evidenceQuote(evidence.get(paper)),
    );
  const keep = () => toast(`Added ${counted(keepAll(papers), "paper")} to the reading list`);
  return el(
    "div.results",
    {},
    el("h2", {}, counted(papers.length, "paper")),
    topics.length > 0 &&
      el(
        "p.about",
        {},
        topics.map(({ entity }) => entityLink("a", entity, `About ${entity.label} →`)),
      ),
    el(
      "div.row",
      {},
      papers.length <= MOST_KEPT_AT_ONCE && button("Keep all", keep, { symbol: "keep" }),
      saveButtons(papers, "papers"),
    ),
    rowList(papers, row, FIRST_ROWS),
  );
}
