// Which nodes and edges a network shows. Drawing everything gives a star for each paper and no insight,
// so what papers share comes first.

import { ancestors, edgesUnder, isUmbrella, mostCommon, paperCount, topicsOf } from "../data/topics.js";
import { ROLES } from "../ui/wording.js";
import { isEntity } from "./address.js";

/** vis-network lays out a few hundred nodes in about a second, and labels stay readable. */
export const MOST_PAPERS = 150;
const MOST_SHARED_ENTITIES = 36;
/** A broad term that joins more papers than this pulls the whole network into one knot. */
const MOST_UNDER_AN_UMBRELLA = 8;
const ENTITIES_PER_STEP = 14;
const PAPERS_PER_STEP = 14;
const RELATED_PER_STEP = 5;

/** The entities that join these papers, leaving out a parent that joins no more of them than its child. */
function sharedEntities(papers, most) {
  const counts = new Map(mostCommon(papers.flatMap(topicsOf)));
  const joins = ([entity, count]) =>
    count > 1 &&
    !entity.generic &&
    !(isUmbrella(entity) && count > MOST_UNDER_AN_UMBRELLA) &&
    !entity.narrower.some((child) => counts.get(child) === count);
  return [...counts]
    .filter(joins)
    .slice(0, most)
    .map(([entity]) => entity);
}

function aroundPaper(paper) {
  const related = paper.related.slice(0, RELATED_PER_STEP);
  const reasons = related.flatMap(({ shared }) => shared.slice(0, 2));
  const worth = ({ entity, role }) =>
    4 * (role === "proposes") + 2 * (paperCount(entity) > 1) - 3 * entity.generic - 5 * (role === "mentions");
  const own = paper.edges.toSorted((a, b) => worth(b) - worth(a)).map((edge) => edge.entity);
  const entities = [...new Set([...reasons, ...own])].slice(0, ENTITIES_PER_STEP);
  return [...entities, ...related.map((near) => near.paper)];
}

function aroundEntity(entity) {
  const edges = [...edgesUnder(entity), ...edgesUnder(entity, { role: "mentions" })];
  const order = (edge) =>
    10 * (edge.role === "mentions") + 5 * (edge.entity !== entity) + ROLES.indexOf(edge.role);
  const papers = [...new Set(edges.sort((a, b) => order(a) - order(b)).map((edge) => edge.paper))];
  const shown = papers.slice(0, PAPERS_PER_STEP);
  return [...shown, ...entity.broader, ...sharedEntities(shown, ENTITIES_PER_STEP / 2)];
}

/** The nearest entities above a hidden one that are on show. */
function shownAbove(entity, items) {
  const seen = new Set([entity]);
  for (const topic of seen) {
    const shown = topic.broader.filter((parent) => items.has(parent));
    if (shown.length) return shown;
    for (const parent of topic.broader) seen.add(parent);
  }
  return [];
}

/** An edge to an entity that is not on show is folded into its parent, and says so in `through`. */
function paperEdges(paper, items, opened) {
  const edges = new Map();
  const counts = (edge, target) =>
    edge.role !== "mentions" || opened.includes(paper) || opened.includes(target);
  for (const edge of paper.edges) {
    if (items.has(edge.entity) && counts(edge, edge.entity))
      edges.set(edge.entity, { from: paper, to: edge.entity, label: edge.role, edge });
  }
  for (const edge of paper.edges.filter(({ entity }) => !items.has(entity))) {
    for (const parent of shownAbove(edge.entity, items)) {
      const implied = [...edges.keys()].some((shown) => ancestors(shown).has(parent));
      if (implied || !counts(edge, parent)) continue;
      edges.set(parent, { from: paper, to: parent, label: edge.role, edge, through: edge.entity });
    }
  }
  return [...edges.values()];
}

/** `{items, edges}` for these papers as a whole, grown around each of the `opened` papers and entities. */
export function chooseNetwork(papers, opened) {
  const grown = opened.flatMap((item) => [
    item,
    ...(isEntity(item) ? aroundEntity(item) : aroundPaper(item)),
  ]);
  // Too few papers share too little to say what they are about.
  const own = papers.length <= 3 ? papers.flatMap(aroundPaper) : [];
  const items = new Set([...papers, ...sharedEntities(papers, MOST_SHARED_ENTITIES), ...own, ...grown]);
  const edges = [...items].flatMap((item) =>
    isEntity(item)
      ? shownAbove(item, items).map((parent) => ({ from: item, to: parent, label: "kind of" }))
      : paperEdges(item, items, opened),
  );
  // A paper that shares no entity on show hangs on its nearest paper rather than drifting off.
  const joined = new Set(edges.map((edge) => edge.from));
  for (const paper of [...items].filter((item) => !isEntity(item) && !joined.has(item))) {
    const near =
      paper.related.find((other) => items.has(other.paper))?.paper ??
      opened.find((item) => item.related?.some((other) => other.paper === paper));
    if (near) edges.push({ from: paper, to: near, label: "related" });
  }
  return { items: [...items], edges };
}
