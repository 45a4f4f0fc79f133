// Papers and entities as nodes. In the URL: `around=paper:ID` or `around=entity:ID` for each node that has
// been opened up, after `around=listed` if the network began as that of all the listed papers.

import { graph } from "../data/graph.js";
import { go } from "../state.js";
import { button } from "../ui/parts.js";

export const LISTED = "listed";

export function isEntity(item) {
  return "type" in item;
}

export function nodeId(item) {
  return `${isEntity(item) ? "entity" : "paper"}:${item.id}`;
}

export function itemOf(node) {
  const [, kind, id] = node.match(/^(paper|entity):(.*)$/s) ?? [];
  return (kind === "paper" ? graph.paperById : graph.entityById).get(id);
}

export function networkButton(item) {
  const covered = matchMedia("(max-width: 760px)").matches && { paper: "", entity: "" };
  return button("Network", () => go({ view: "network", around: [nodeId(item)], ...covered }), {
    symbol: "network",
  });
}
