// A paper's panel: its abstract, its edges with their sentences, and the papers around it.

import { graph } from "../data/graph.js";
import { networkButton } from "../network/address.js";
import { noteBox, statusButton } from "../reading/buttons.js";
import { el } from "../ui/dom.js";
import { evidenceQuote, markedAbstract } from "../ui/marked-text.js";
import { notStated, outsideLink, section } from "../ui/parts.js";
import { entityChip, entityChips, paperTitle, themeDot, valueLink, venueAndYear } from "../ui/references.js";
import { capitalised, percent, ROLE_TITLES, TYPES } from "../ui/wording.js";
import { paperRow, rowList } from "./rows.js";

const MOST_AUTHORS = 30;
const FIRST_RELATED = 6;
/** The question a reader brings is what is new and about what; baselines and background come last. */
const ROLE_ORDER = ["proposes", "studies", "uses", "compares", "mentions"];

function separated(items, separator) {
  return items.map((item, place) => [place > 0 && separator, item]);
}

function links(paper) {
  const path = (id) => id.split("/").map(encodeURIComponent).join("/");
  const doi = paper.doi && `https://doi.org/${path(paper.doi)}`;
  const arxiv = paper.arxivId && `https://arxiv.org/abs/${path(paper.arxivId)}`;
  const page = [paper.url, doi, arxiv].map((address) => outsideLink("Paper", address ?? "")).find(Boolean);
  return [page, (paper.codeUrls ?? []).map((address) => outsideLink("Code", address))];
}

function heading(paper) {
  const themes = [paper.theme, paper.subtheme].filter(Boolean);
  const themeLinks = themes.map((theme) => valueLink("a", theme, capitalised(theme.label)));
  const authors = paper.authors.slice(0, MOST_AUTHORS).map((author) => valueLink("a", author));
  if (paper.authors.length > MOST_AUTHORS) authors.push(`and ${paper.authors.length - MOST_AUTHORS} more`);
  return el(
    "header",
    {},
    themes.length > 0 &&
      el("p.eyebrow", {}, themeDot(paper.theme), el("span", {}, separated(themeLinks, " › "))),
    el("h2", { dir: "auto" }, paperTitle(paper)),
    el("p.authors", {}, separated(authors, ", ")),
    el("p.byline", {}, venueAndYear(paper)),
    el(
      "div.row",
      {},
      statusButton(paper, "keep", true),
      statusButton(paper, "drop", true),
      networkButton(paper),
      links(paper),
    ),
  );
}

function abstract(paper) {
  if (!graph.about.abstracts) return el("p.hint", {}, "This page holds no abstracts.");
  if (!graph.detailed) return el("p.hint", {}, "Loading…");
  if (!paper.abstract)
    return el("p.hint", {}, "The input gave no abstract, so everything here comes from the title.");
  const types = TYPES.filter((type) => paper.edges.some((edge) => edge.entity.type === type));
  const key = types.map((type) => el(`span.mention.${type}`, {}, type));
  return [el("p.abstract", { dir: "auto" }, markedAbstract(paper)), el("p.type-key", {}, key)];
}

function evidence(edge) {
  const source = edge.corrected ? "from your corrections" : `${percent(edge.confidence, 100)} sure`;
  return el("li", {}, el("b", {}, edge.entity.label), el("small", {}, ` ${source}`), evidenceQuote(edge));
}

function edgesByRole(paper) {
  const inRole = (role) => paper.edges.filter((edge) => edge.role === role);
  const rows = ROLE_ORDER.map((role) => {
    const entities = inRole(role).map((edge) => edge.entity);
    if (role === "mentions" && !entities.length) return null;
    entities.sort((a, b) => TYPES.indexOf(a.type) - TYPES.indexOf(b.type));
    return [el("dt", {}, ROLE_TITLES[role]), el("dd", {}, entityChips(entities) ?? notStated())];
  });
  const quoted = ROLE_ORDER.flatMap(inRole).filter((edge) => edge.sentence);
  const sentences = el(
    "details.sentences",
    {},
    el("summary", {}, "The sentence behind each"),
    el("ul", {}, quoted.map(evidence)),
  );
  return [el("dl.facts", {}, rows), quoted.length > 0 && sentences];
}

function relatedRow({ paper, shared }) {
  const chips = shared.map((entity) => entityChip(entity));
  const reason = shared.length ? [el("span", {}, "Shares"), chips] : el("span", {}, "Similar wording");
  return paperRow(paper, el("div.reason", {}, reason));
}

function lineageRows(steps, wording) {
  const row = (step) => paperRow(step.paper, el("div.reason", {}, wording(step)));
  return rowList(steps, row, FIRST_RELATED);
}

function lineage(paper) {
  const role = (user, entity) =>
    ROLE_TITLES[user.edges.find((edge) => edge.entity === entity)?.role ?? "uses"];
  const earlier = ({ entity }) => [entityChip(entity), el("span", {}, "was probably introduced in this one")];
  const later = (step) => [el("span", {}, role(step.paper, step.entity)), entityChip(step.entity)];
  return [
    section("Probably builds on", null, lineageRows(paper.buildsOn, earlier)),
    section("Probably built on by", null, lineageRows(paper.builtOnBy, later)),
  ];
}

function ownColumns(paper) {
  const rows = [...graph.columns.values()]
    .filter((column) => column.key.startsWith("field."))
    .map((column) => {
      const values = column.cells[paper.index].map((value) => valueLink("a", value));
      return [
        el("dt", {}, column.title),
        el("dd", {}, values.length ? separated(values, ", ") : notStated()),
      ];
    });
  const ids = [paper.id, ...(paper.otherIds ?? [])].join(", ");
  return el(
    "dl.facts",
    {},
    rows,
    paper.doi && [el("dt", {}, "DOI"), el("dd", {}, paper.doi)],
    el("dt", {}, "Id"),
    el("dd", {}, ids),
  );
}

export function paperPanel(paper) {
  return el(
    "article.paper",
    {},
    heading(paper),
    section("Abstract", null, abstract(paper)),
    section("What it names", null, edgesByRole(paper)),
    section("Related papers", null, rowList(paper.related, relatedRow, FIRST_RELATED)),
    lineage(paper),
    section("Your note", null, noteBox(paper)),
    section("Record", null, ownColumns(paper)),
  );
}
