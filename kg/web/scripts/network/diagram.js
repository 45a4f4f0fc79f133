// A vis-network diagram that can be given more nodes, and keeps those it has where they are.

import { fill } from "../ui/dom.js";
import { edgeStyler, legend, nodeStyler } from "./appearance.js";

const OPTIONS = {
  layout: { randomSeed: 1, clusterThreshold: 250 },
  edges: { smooth: false, selectionWidth: 1, hoverWidth: 0.6 },
  nodes: { labelHighlightBold: false, scaling: { label: { drawThreshold: 3 } } },
  interaction: { hover: true, keyboard: { enabled: true, bindToWindow: false, autoFocus: false } },
  physics: {
    solver: "forceAtlas2Based",
    forceAtlas2Based: {
      gravitationalConstant: -90,
      centralGravity: 0.012,
      springLength: 130,
      avoidOverlap: 0.6,
    },
    stabilization: { iterations: 260, updateInterval: 65, fit: false },
  },
};
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Pushing boxes apart has always settled well within this many rounds. */
const UNTANGLING_ROUNDS = 120;
const CLEARANCE = 12;
const MOST_EDGES_ALWAYS_LABELLED = 70;
/** The zoom at which the smallest labels can still be read. */
const READABLE_SCALE = 0.8;

/** How much to stretch each axis so that the layout has the frame's shape, and its labels a readable size. */
function stretchToFit(places, frame) {
  const spread = (axis) => {
    const values = Object.values(places).map((place) => place[axis]);
    return Math.max(...values) - Math.min(...values) || 1;
  };
  const [across, down] = [(frame.clientWidth - 90) / spread("x"), (frame.clientHeight - 70) / spread("y")];
  const within = (value) => Math.min(1.5, Math.max(0.55, value / READABLE_SCALE));
  return [within(across), within(down)];
}

/** The physics treats nodes as discs and ignores their labels, so boxes that still overlap are pushed apart. */
function untangle(network, places, [stretchX, stretchY]) {
  const boxes = Object.entries(places).map(([id, { x, y }]) => {
    const { left, right, top, bottom } = network.getBoundingBox(id);
    return {
      id,
      x: x * stretchX,
      y: y * stretchY,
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
    const places = network.getPositions();
    data.nodes.update(untangle(network, places, fresh ? stretchToFit(places, frame) : [1, 1]));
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

    for (const set of Object.values(data)) set.remove(set.getIds().filter((id) => !wanted.has(id)));
    const places = fresh ? {} : network.getPositions();
    const style = nodeStyler();
    const styled = nodes.map((node, place) => {
      const neighbours = edges.flatMap(({ from, to }) =>
        from === node.id ? [to] : to === node.id ? [from] : [],
      );
      const look = style({ ...node, degree: neighbours.length });
      if (places[node.id]) return { ...look, ...places[node.id], fixed: added.length > 0 };
      if (fresh) return look;
      const { x, y } = places[neighbours.find((id) => places[id])] ?? { x: 0, y: 0 };
      return {
        ...look,
        x: x + 90 * Math.cos(place * GOLDEN_ANGLE),
        y: y + 90 * Math.sin(place * GOLDEN_ANGLE),
      };
    });
    if (fresh) Object.assign(data, { nodes: new DataSet(), edges: new DataSet() });
    data.nodes.update(styled);
    data.edges.update(edges.map(edgeStyler()));
    // Among many edges the labels wait until the reader has zoomed in.
    const drawThreshold = edges.length > MOST_EDGES_ALWAYS_LABELLED ? 11 : 5;
    network.setOptions({ edges: { scaling: { label: { drawThreshold } } } });
    fill(legendBox, legend(nodes, edges));
    if (!added.length) return;
    frame.setAttribute("aria-busy", "true");
    network.setOptions({ physics: true });
    // New data is first laid out by Kamada-Kawai, which crosses far fewer edges than physics alone.
    if (fresh) network.setData(data);
    else network.stabilize();
  }

  return { show };
}
