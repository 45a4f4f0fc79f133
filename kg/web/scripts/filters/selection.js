// The papers that pass every filter. A filter has a label, its set of `papers`, its lines of `sparql`,
// the change of view that is its `removal`, and perhaps a `rank` by which its papers are best listed.

import { graph } from "../data/graph.js";
import { revisions, state } from "../state.js";
import { listedFilters } from "./listed.js";
import { topicFilters } from "./topics.js";
import { valueFilters } from "./values.js";
import { wordFilters } from "./words.js";

let latest = { key: null };

export function passing(filters) {
  return graph.papers.filter((paper) => filters.every((filter) => filter.papers.has(paper)));
}

/** Papers whose title names a chosen topic come first. */
function topicRank(entities) {
  const names = entities.map((entity) => entity.label.toLowerCase().replace(/s$/, ""));
  return (paper) => -names.filter((name) => paper.title.toLowerCase().includes(name)).length;
}

function ordered(papers, filters) {
  const entities = filters.map((filter) => filter.entity).filter(Boolean);
  const rank = filters.find((filter) => filter.rank)?.rank ?? (entities.length ? topicRank(entities) : null);
  if (!rank) return papers;
  const ranks = new Map(papers.map((paper) => [paper, rank(paper)]));
  return papers.sort((a, b) => ranks.get(a) - ranks.get(b));
}

/** The same object until the filters change, so that it can be watched. */
export function selection() {
  const { q, region, lit, topic, is, range } = state;
  const key = JSON.stringify([q, region, lit, topic, is, range, q && revisions.details]);
  if (key !== latest.key) {
    const filters = [...topicFilters(), ...valueFilters(), ...listedFilters(), ...wordFilters()];
    const papers = ordered(passing(filters), filters);
    const [members, ranked] = [new Set(papers), filters.some((filter) => filter.rank)];
    latest = { key, filters, papers, members, ranked, filtered: filters.length > 0 };
  }
  return latest;
}
