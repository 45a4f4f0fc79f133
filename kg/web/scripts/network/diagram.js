// A vis-network diagram that can be given more nodes, and keeps those it has where they are.

import { fill } from "../ui/dom.js";
import { edgeStyler, legend, nodeStyler } from "./appearance.js";

const OPTIONS = {
  layout: { randomSeed: 1, improvedLayout: false },
  edges: { smooth: false, selectionWidth: 1, hoverWidth: 0.6, scaling: { label: { drawThreshold: 8 } } },
  nodes: { labelHighlightBold: false, scaling: { label: { drawThreshold: 3 } } },
  interaction: { hover: true, keyboard: { enabled: true, bindToWindow: false, autoFocus: false } },
  physics: {
    solver: "forceAtlas2Based",
    forceAtlas2Based: {
      gravitationalConstant: -70,
      centralGravity: 0.012,
      springLength: 110,
      avoidOverlap: 0.6,
    },
    stabilization: { iterations: 260, updateInterval: 65, fit: false },
  },
};
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Pushing boxes apart has always settled well within this many rounds. */
const UNTANGLING_ROUNDS = 120;
const CLEARANCE = 10;

/** The physics treats nodes as discs and ignores their labels, so boxes that still overlap are pushed apart. */
function untangle(network, ids, aspect) {
  const places = network.getPositions();
  const spread = (axis) => Math.hypot(...ids.map((id) => places[id][axis] - places[ids[0]][axis])) || 1;
  const stretch = Math.sqrt(aspect / (spread("x") / spread("y")));
  const boxes = ids.map((id) => {
    const [{ left, right, top, bottom }, { x, y }] = [network.getBoundingBox(id), places[id]];
    const widen = aspect ? Math.min(1.5, Math.max(0.7, stretch)) : 1;
    return {
      id,
      x: x * widen,
      y: y / widen,
      drop: (top + bottom) / 2 - y,
      width: right - left,
      height: bottom - top,
    };
  });
  for (let round = 0, moved = true; moved && round < UNTANGLING_ROUNDS; round++) {
    moved = false;
    for (const [place, a] of boxes.entries()) {
      for (const b of boxes.slice(place + 1)) {
        const [across, down] = [b.x - a.x, b.y + b.drop - a.y - a.drop];
        const overX = (a.width + b.width) / 2 + CLEARANCE - Math.abs(across);
        const overY = (a.height + b.height) / 2 + CLEARANCE - Math.abs(down);
        if (overX <= 0 || overY <= 0) continue;
        const [axis, push] =
          overX < overY ? ["x", across < 0 ? -overX : overX] : ["y", down < 0 ? -overY : overY];
        a[axis] -= push * 0.55;
        b[axis] += push * 0.55;
        moved = true;
      }
    }
  }
  return boxes.map(({ id, x, y }) => ({ id, x, y, fixed: false }));
}

/** `onNode(id)` hears of clicks, and `onPoint({node, edge})` of what the pointer is on. */
export async function createDiagram(frame, legendBox, { onNode, onPoint }) {
  await import("vis-network");
  const { DataSet, Network } = globalThis.vis;
  const data = { nodes: new DataSet(), edges: new DataSet() };
  const network = new Network(frame, data, OPTIONS);
  let fresh = true;
  const fit = () => network.fit({ maxZoomLevel: 1.15 });
  network.on("click", ({ nodes, edges }) => {
    onPoint({ node: nodes[0], edge: edges[0] });
    if (nodes.length) onNode(nodes[0]);
  });
  network.on("hoverNode", onPoint);
  network.on("hoverEdge", onPoint);
  network.on("resize", () => setTimeout(fit));
  network.on("stabilizationIterationsDone", () => {
    network.setOptions({ physics: false });
    network.redraw();
    data.nodes.update(
      untangle(network, data.nodes.getIds(), fresh ? frame.clientWidth / frame.clientHeight : 0),
    );
    network.redraw();
    fit();
    frame.removeAttribute("aria-busy");
  });

  function show(nodes, edges) {
    const wanted = new Set([...nodes, ...edges].map(({ id }) => id));
    const added = nodes.filter(({ id }) => !data.nodes.get(id));
    // Only growth keeps the old places; any other change is laid out afresh.
    fresh =
      added.length === nodes.length ||
      (added.length > 0 && data.nodes.getIds().some((id) => !wanted.has(id)));
    if (fresh) for (const set of Object.values(data)) set.clear();
    for (const set of Object.values(data)) set.remove(set.getIds().filter((id) => !wanted.has(id)));
    const places = network.getPositions();
    const style = nodeStyler();
    const styled = nodes.map((node, place) => {
      const neighbours = edges.flatMap(({ from, to }) =>
        from === node.id ? [to] : to === node.id ? [from] : [],
      );
      const look = style({ ...node, degree: neighbours.length });
      if (places[node.id]) return { ...look, ...places[node.id], fixed: added.length > 0 };
      const { x, y } = places[neighbours.find((id) => places[id])] ?? node.near ?? { x: 0, y: 0 };
      return {
        ...look,
        x: x + 90 * Math.cos(place * GOLDEN_ANGLE),
        y: y + 90 * Math.sin(place * GOLDEN_ANGLE),
      };
    });
    data.nodes.update(styled);
    data.edges.update(edges.map(edgeStyler()));
    fill(legendBox, legend(nodes, edges));
    if (!added.length) return;
    frame.setAttribute("aria-busy", "true");
    network.setOptions({ physics: true });
    network.stabilize();
  }

  return { show, network };
}
