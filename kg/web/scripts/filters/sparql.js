// The SPARQL that selects the same papers as a set of filters.

import { graph } from "../data/graph.js";

/** JSON's escapes are all SPARQL escapes, so no text can end the string early. */
export function literal(text) {
  return JSON.stringify(text);
}

export function idsOf(papers) {
  return papers.map((paper) => literal(paper.id));
}

/** Each filter gives its own lines; `number` keeps its variables apart from those of the others. */
export function equivalentQuery(filters) {
  const lines = [
    ...filters.flatMap((filter, place) => filter.sparql(place + 1)),
    "?paper a kg:Paper ; dcterms:identifier ?id ; dcterms:title ?title .",
  ];
  const body = lines.map((line) => `  ${line}`).join("\n");
  const prefixes = Object.entries(graph.about.prefixes)
    .filter(([prefix]) => body.includes(`${prefix}:`))
    .map(([prefix, iri]) => `PREFIX ${prefix}: <${iri}>`);
  return `${prefixes.join("\n")}\n\nSELECT DISTINCT ?paper ?id ?title WHERE {\n${body}\n}\nORDER BY ?title`;
}
