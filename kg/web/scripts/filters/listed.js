// Filters that the triples cannot express, so that their SPARQL lists the papers: a region of the map,
// and whatever a query or a draft has lit up.

import { graph } from "../data/graph.js";
import { state } from "../state.js";
import { idsOf } from "./sparql.js";

/** Lit-up papers stay in memory, since a draft is private and a result can be long; the URL has the key. */
const litUp = new Map();

function listedFilter(label, papers, removal) {
  const ids = () => idsOf(papers).map((id) => `  ${id}`);
  return {
    label,
    papers: new Set(papers),
    sparql: () => (papers.length ? ["VALUES ?id {", ...ids(), "}"] : ["FILTER(1 = 0)"]),
    removal,
  };
}

/** A link made for another graph, or an older one, matches nothing and says why. */
export function unknownFilter(name, removal) {
  return listedFilter(`${name} (not in this graph)`, [], removal);
}

/** The selected region as [left, top, right, bottom] in map coordinates, or null. */
export function region() {
  const edges = state.region.split(",").map(Number);
  return edges.length === 4 && edges.every(Number.isFinite) ? edges : null;
}

/** The change that lights up these papers, listed in this order. */
export function lightUp(label, papers) {
  const key = Date.now().toString(36);
  litUp.set(key, { label, papers });
  return { lit: key };
}

export function listedFilters() {
  const filters = [];
  if (region()) {
    const [left, top, right, bottom] = region();
    const inside = graph.papers.filter(({ x, y }) => x >= left && x <= right && y >= top && y <= bottom);
    filters.push(listedFilter("Region of the map", inside, () => ({ region: "" })));
  }
  if (litUp.has(state.lit)) {
    const { label, papers } = litUp.get(state.lit);
    const places = new Map(papers.map((paper, place) => [paper, place]));
    filters.push({ ...listedFilter(label, papers, () => ({ lit: "" })), rank: (paper) => places.get(paper) });
  }
  return filters;
}
