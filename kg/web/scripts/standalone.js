// The entry point of a stand-alone network, whose nodes and edges pyvis has put in the page.

import { createDiagram } from "./network/diagram.js";
import { byId, el, fill } from "./ui/dom.js";

const { nodes, edges } = JSON.parse(byId("network-data").textContent);
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function explain({ node, edge }) {
  const [first, ...rest] =
    (nodes.find(({ id }) => id === node) ?? edges.find(({ id }) => id === edge))?.lines ?? [];
  fill(
    byId("network-caption"),
    first && el("b", {}, first),
    rest.map((line) => el("p", {}, line)),
  );
}

const diagram = await createDiagram(byId("network"), byId("network-legend"), {
  onNode() {},
  onPoint: explain,
});

function draw() {
  document.documentElement.dataset.scheme = systemIsDark.matches ? "dark" : "light";
  diagram.show(
    nodes.map((node) => ({ ...node, name: node.label })),
    edges,
  );
}

systemIsDark.addEventListener("change", draw);
draw();
