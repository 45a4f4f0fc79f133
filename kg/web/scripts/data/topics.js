// Following the hierarchy: a paper on latent diffusion is a paper on diffusion models too.

import { TYPES } from "../ui/wording.js";

/** On a conference this parts "diffusion models" (half) from "generative models" (a tenth). */
const LEAST_OWN_SHARE = 0.25;

function reachable(starts, direction) {
  const found = new Set(starts);
  for (const entity of found) for (const next of entity[direction]) found.add(next);
  return found;
}

/** The edges to an entity and its subtopics: those in `role`, or else in any role but mentions. */
export function edgesUnder(entity, { role = "", exact = false } = {}) {
  return [...(exact ? [entity] : reachable([entity], "narrower"))]
    .flatMap((topic) => topic.edges)
    .filter((edge) => (role ? edge.role === role : edge.role !== "mentions"));
}

export function papersUnder(entity, options) {
  return new Set(edgesUnder(entity, options).map((edge) => edge.paper));
}

export function paperCount(entity) {
  entity.paperCount ??= papersUnder(entity).size;
  return entity.paperCount;
}

/** The entity with everything above it. */
export function ancestors(entity) {
  return reachable([entity], "broader");
}

/** A term like "foundation models" that few of its papers use: they count under it through its subtopics. */
export function isUmbrella(entity) {
  return papersUnder(entity, { exact: true }).size < LEAST_OWN_SHARE * paperCount(entity);
}

/** The entity with everything above and below it. */
export function family(entity) {
  return new Set([...ancestors(entity), ...reachable([entity], "narrower")]);
}

/** Every entity under which the paper counts. */
export function topicsOf(paper) {
  if (!paper.topics) {
    const subjects = paper.edges.filter((edge) => edge.role !== "mentions").map((edge) => edge.entity);
    paper.topics = [...reachable(subjects, "broader")];
  }
  return paper.topics;
}

/** For each type: `ranked`, its [entity, papers] with the commonest first, and how many papers name one. */
export function tallyTopics(papers) {
  const counts = new Map();
  const tally = Object.fromEntries(TYPES.map((type) => [type, { ranked: [], covered: 0, last: null }]));
  for (const paper of papers) {
    for (const entity of topicsOf(paper)) {
      counts.set(entity, (counts.get(entity) ?? 0) + 1);
      const ofType = tally[entity.type];
      if (ofType.last !== paper) ofType.covered += 1;
      ofType.last = paper;
    }
  }
  for (const pair of counts) tally[pair[0].type].ranked.push(pair);
  for (const type of TYPES) tally[type].ranked.sort((a, b) => b[1] - a[1] || a[0].index - b[0].index);
  return tally;
}

/** The [value, count] pairs of a list, commonest first. */
export function mostCommon(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
