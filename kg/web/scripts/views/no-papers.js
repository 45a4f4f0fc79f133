// What to say, and offer, when there is nothing to list.

import { graph } from "../data/graph.js";
import { passing, selection } from "../filters/selection.js";
import { go, NO_FILTERS } from "../state.js";
import { button, emptyState } from "../ui/parts.js";
import { counted, shortened } from "../ui/wording.js";

export function noPapers() {
  if (!graph.papers.length) {
    return emptyState(
      "This graph has no papers",
      "Add some with kg build and your files, then reload this page.",
    );
  }
  const { filters } = selection();
  const loosenings = filters.map((filter) => {
    const count = passing(filters.filter((other) => other !== filter)).length;
    const label = `Without “${shortened(filter.label, 28)}”: ${counted(count, "paper")}`;
    return count > 0 && filters.length > 1 && button(label, () => go(filter.removal()));
  });
  return emptyState(
    "No paper matches",
    "Try fewer words or remove a filter. Abstracts leave much unsaid, so this does not show that nobody has done it.",
    loosenings,
    button("Clear all filters", () => go(NO_FILTERS), { kind: "primary" }),
  );
}
