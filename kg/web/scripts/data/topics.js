// Following the hierarchy: a paper on latent diffusion is a paper on diffusion models too.

import { TYPES } from "../ui/wording.js";
import { graph } from "./graph.js";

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
  entity.ancestors ??= reachable([entity], "broader");
  return entity.ancestors;
}

/** A term like "foundation models" that few of its papers use: they count under it through its subtopics. */
export function isUmbrella(entity) {
  const own = entity.edges.filter((edge) => edge.role !== "mentions");
  return own.length < LEAST_OWN_SHARE * paperCount(entity);
}

/** The entity with everything above and below it. */
export function family(entity) {
  return new Set([...ancestors(entity), ...reachable([entity], "narrower")]);
}

/** Every entity under which the paper counts. */
export function topicsOf(paper) {
  const subjects = paper.edges.filter((edge) => edge.role !== "mentions").map((edge) => edge.entity);
  return [...reachable(subjects, "broader")];
}

/** For each type: `ranked`, its [entity, papers] with the commonest first, and how many papers name one. */
export function tallyTopics(papers) {
  const tally = Object.fromEntries(TYPES.map((type) => [type, { ranked: [], covered: 0, last: null }]));
  // Arrays by the entity's place, not sets: this runs over every edge before the first paint.
  const counts = new Int32Array(graph.entities.length);
  const lastCounted = new Int32Array(graph.entities.length).fill(-1);
  const count = (entity, paper) => {
    if (lastCounted[entity.index] === paper.index) return;
    lastCounted[entity.index] = paper.index;
    counts[entity.index] += 1;
    const ofType = tally[entity.type];
    if (ofType.last !== paper) ofType.covered += 1;
    ofType.last = paper;
    for (const parent of entity.broader) count(parent, paper);
  };
  for (const paper of papers) {
    for (const edge of paper.edges) if (edge.role !== "mentions") count(edge.entity, paper);
  }
  const isWholeGraph = papers.length === graph.papers.length;
  for (const entity of graph.entities) {
    if (isWholeGraph) entity.paperCount = counts[entity.index];
    if (counts[entity.index]) tally[entity.type].ranked.push([entity, counts[entity.index]]);
  }
  for (const type of TYPES) tally[type].ranked.sort((a, b) => b[1] - a[1]);
  return tally;
}

/** The [value, count] pairs of a list, commonest first. */
export function mostCommon(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
