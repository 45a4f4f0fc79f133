// An entity's panel: its place in the hierarchy, what goes with it, and who says what about it.

import { nameKey } from "../data/spelling.js";
import {
  edgesUnder,
  family,
  isUmbrella,
  mostCommon,
  paperCount,
  papersUnder,
  tallyTopics,
} from "../data/topics.js";
import { withTopic } from "../filters/topics.js";
import { networkButton } from "../network/address.js";
import { currentView } from "../shell/views.js";
import { go } from "../state.js";
import { el } from "../ui/dom.js";
import { evidenceQuote } from "../ui/marked-text.js";
import { button, notStated, paged, section } from "../ui/parts.js";
import { byline, entityChip, entityLink, valueLink } from "../ui/references.js";
import { capitalised, counted, coverage, number, ROLES } from "../ui/wording.js";
import { paperRow, rowList } from "./rows.js";
import { trend } from "./trend.js";

const FIRST_NAMES = 4;
const FIRST_NARROWER = 6;
const FIRST_ROWS = 3;
const TOP = 5;
const ROLE_HEADINGS = {
  proposes: "Proposed by",
  compares: "Compared with by",
  studies: "Studied by",
  uses: "Used by",
  mentions: "Only mentioned by",
};

/** Without those that differ from an earlier name only by a plural, a hyphen or case. */
function otherNames(entity) {
  const key = (name) => nameKey(name).replace(/s$/, "");
  const distinct = new Map([entity.label, ...entity.names].toReversed().map((name) => [key(name), name]));
  const names = entity.names.filter((name) => distinct.get(key(name)) === name);
  const list = paged(el("span.names"), names, (name) => el("span", {}, name), FIRST_NAMES);
  return names.length > 0 && el("p.authors", {}, "Also called ", list);
}

function heading(entity, papers) {
  const direct = papersUnder(entity, { exact: true }).size;
  const through =
    papers.size > direct ? `, ${number(papers.size - direct)} of them through its subtopics` : "";
  const view = ["map", "cards"].includes(currentView()) ? currentView() : "";
  const filter = () => go({ ...withTopic(entity), entity: "", ...(view ? {} : { view }) });
  return el(
    "header",
    {},
    el(
      `p.eyebrow.${entity.type}`,
      {},
      el("i.shape"),
      `${capitalised(entity.type)}${entity.generic ? " · generic" : ""}`,
    ),
    el("h2", { dir: "auto" }, entity.label),
    otherNames(entity),
    el(
      "p.byline",
      {},
      papers.size ? `${counted(papers.size, "paper")}${through}` : "Only named as background",
    ),
    el(
      "div.row",
      {},
      papers.size > 0 && button("Filter by this", filter, { symbol: "filter", kind: "primary" }),
      networkButton(entity),
    ),
  );
}

function hierarchy(entity) {
  const row = (title, entities) => {
    const commonestFirst = entities.toSorted((a, b) => paperCount(b) - paperCount(a));
    const chips = paged(
      el("div.chips"),
      commonestFirst,
      (other) => entityChip(other, paperCount(other)),
      FIRST_NARROWER,
    );
    return entities.length > 0 && [el("dt", {}, title), el("dd", {}, chips)];
  };
  const rows = [row("Broader", entity.broader), row("Narrower", entity.narrower)];
  return rows.some(Boolean) && el("dl.facts", {}, rows);
}

function bars(pairs, link) {
  const row = ([item, count]) =>
    el(
      "li",
      { "--share": `${(100 * count) / pairs[0][1]}%` },
      link(item),
      el("span.count", {}, number(count)),
    );
  return el("ul.bars", {}, pairs.map(row));
}

/** A parent that only stands for one of its listed children would say the same thing twice. */
function withoutEchoes(pairs) {
  const counts = new Map(pairs);
  return pairs.filter(([entity, count]) => !entity.narrower.some((child) => counts.get(child) === count));
}

function leading(pairs) {
  const specific = pairs.slice(0, 10 * TOP).filter(([entity]) => !isUmbrella(entity));
  return (specific.length ? specific : pairs).slice(0, TOP);
}

function companions(entity, papers) {
  const tally = tallyTopics(papers);
  const relatives = family(entity);
  return ["dataset", "task", "technique"].map((type) => {
    const others = withoutEchoes(
      tally[type].ranked.filter(([other]) => !relatives.has(other) && !other.generic),
    );
    const link = (other) => entityLink("a", other, el("i.shape"), el("span", {}, other.label));
    // Every one of these papers names the entity itself, which says nothing about what goes with it.
    const another = (edge) =>
      edge.role !== "mentions" && edge.entity.type === type && !relatives.has(edge.entity);
    const own = type === entity.type;
    const covered = own
      ? [...papers].filter((paper) => paper.edges.some(another)).length
      : tally[type].covered;
    const note = coverage(covered, papers.size, own ? `further ${type}` : type);
    return section(
      `${capitalised(type)}s with it`,
      note,
      others.length ? bars(leading(others), link) : notStated(),
    );
  });
}

function topAuthors(papers) {
  const repeated = mostCommon([...papers].flatMap((paper) => paper.authors)).filter(([, count]) => count > 1);
  const named = [...papers].filter((paper) => paper.authors.length).length;
  const note = `by name, from ${number(named)} of ${counted(papers.size, "paper")}`;
  const link = (author) => valueLink("a", author, el("span", {}, author.label));
  return section("Top authors", note, repeated.length > 0 && bars(repeated.slice(0, TOP), link));
}

function papersInRole(entity, edges, title) {
  const firstOfEachPaper = new Map(edges.toReversed().map((edge) => [edge.paper, edge]));
  const row = (edge) =>
    paperRow(
      edge.paper,
      edge.entity !== entity && el("div.reason", {}, el("span", {}, "Through"), entityChip(edge.entity)),
      evidenceQuote(edge),
    );
  const distinct = edges.filter((edge) => firstOfEachPaper.get(edge.paper) === edge);
  return section(title, counted(distinct.length, "paper"), rowList(distinct, row, FIRST_ROWS));
}

function roles(entity) {
  const [proposing, ...others] = ROLES.map((role) => edgesUnder(entity, { role }));
  const own = proposing.filter((edge) => edge.entity === entity && edge.paper !== entity.origin);
  return [
    papersInRole(entity, own, ROLE_HEADINGS.proposes),
    papersInRole(
      entity,
      proposing.filter((edge) => edge.entity !== entity),
      "New kinds proposed by",
    ),
    others.map((edges, place) => papersInRole(entity, edges, ROLE_HEADINGS[ROLES[place + 1]])),
  ];
}

function origin(entity) {
  const edge = entity.edges.find(({ paper }) => paper === entity.origin);
  const row = (paper) => paperRow(paper, el("p.byline", {}, byline(paper)), edge && evidenceQuote(edge));
  return entity.origin && section("Probably introduced in", null, rowList([entity.origin], row, 1));
}

export function entityPanel(entity) {
  const papers = papersUnder(entity);
  return el(
    "article.entity",
    {},
    heading(entity, papers),
    section("Hierarchy", null, hierarchy(entity)),
    origin(entity),
    papers.size > 0 && [trend(papers), companions(entity, papers), topAuthors(papers)],
    roles(entity),
  );
}
