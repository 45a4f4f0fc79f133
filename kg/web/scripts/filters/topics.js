// Filtering by entity. In the URL: `topic=ID`, or `topic=ID|ROLE|exact` when narrowed.

import { graph, iriOf } from "../data/graph.js";
import { papersUnder } from "../data/topics.js";
import { state } from "../state.js";
import { ROLES } from "../ui/wording.js";
import { unknownFilter } from "./listed.js";

function parse(text) {
  const [id, role = "", exact = ""] = text.split("|");
  return { id, role, exact: Boolean(exact) };
}

function written({ id, role, exact }) {
  return [id, role, exact ? "exact" : ""].join("|").replace(/\|+$/, "");
}

export function hasTopic(entity) {
  return state.topic.some((text) => parse(text).id === entity.id);
}

export function withoutTopic(entity) {
  return { topic: state.topic.filter((text) => parse(text).id !== entity.id) };
}

/** The change that filters by this entity, in place of any earlier filter by it. */
export function withTopic(entity, narrowing = {}) {
  const text = written({ id: entity.id, ...narrowing });
  const replaced = state.topic.map((other) => (parse(other).id === entity.id ? text : other));
  return { topic: hasTopic(entity) ? replaced : [...state.topic, text] };
}

function patterns(entity, { role, exact }, number) {
  const predicate = role ? `kg:${role}` : "dcterms:subject";
  const iri = `<${iriOf("entity", entity)}>`;
  if (exact || !entity.narrower.length) return [`?paper ${predicate} ${iri} .`];
  return [`?topic${number} skos:broader* ${iri} .`, `?paper ${predicate} ?topic${number} .`];
}

export function topicFilters() {
  return state.topic.map((text) => {
    const { id, ...narrowing } = parse(text);
    const entity = graph.entityById.get(id);
    const removal = () => ({ topic: state.topic.filter((other) => other !== text) });
    if (!entity || !["", ...ROLES].includes(narrowing.role)) return unknownFilter(id, removal);
    return {
      label: entity.label,
      entity,
      narrowing,
      papers: papersUnder(entity, narrowing),
      sparql: (number) => patterns(entity, narrowing, number),
      removal,
    };
  });
}
