// The columns by which papers are set side by side, on screen and in the CSV.

import { entitiesOf } from "../data/graph.js";
import { sentenceText } from "../ui/marked-text.js";

/** Leaving out what the paper proposes, which has its own column, and its baselines. */
function employed(paper, type) {
  return ["studies", "uses"].flatMap((role) => entitiesOf(paper, { role, type }));
}

/** Each gives a list of entities, or a sentence. */
export const COMPARISON = {
  Proposes: (paper) => entitiesOf(paper, { role: "proposes" }),
  Task: (paper) => employed(paper, "task"),
  Techniques: (paper) => employed(paper, "technique"),
  Datasets: (paper) => entitiesOf(paper, { type: "dataset" }),
  Result: (paper) => sentenceText(paper, paper.result),
};
