// Abstracts, evidence and related papers (details.py). They are most of the bytes, so they come second.

import { graph } from "./graph.js";
import { unpack } from "./unpack.js";

function readDetails(paper, { evidence, related, origins, ...text }) {
  Object.assign(paper, text);
  for (const [place, [sentence, confidence, corrected, mentions]] of evidence.entries()) {
    Object.assign(paper.edges[place], { sentence, confidence, corrected, mentions });
  }
  paper.related = related.map(([other, shared]) => ({
    paper: graph.papers[other],
    shared: shared.map((entity) => graph.entities[entity]),
  }));
  for (const near of paper.related) near.paper.relatedFrom += 1;
  for (const [originIndex, entityIndex] of origins) {
    const [origin, entity] = [graph.papers[originIndex], graph.entities[entityIndex]];
    paper.buildsOn.push({ paper: origin, entity });
    origin.builtOnBy.push({ paper, entity });
  }
  for (const id of paper.otherIds) if (!graph.paperById.has(id)) graph.paperById.set(id, paper);
}

export async function loadDetails() {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  let next = 0;
  for (const block of document.querySelectorAll("script.details")) {
    for (const details of await unpack(block)) readDetails(graph.papers[next++], details);
  }
  graph.detailed = true;
}
