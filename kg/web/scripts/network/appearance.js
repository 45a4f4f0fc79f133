// How nodes and edges look, in the explorer and in a stand-alone network. Shape and dash repeat what colour says.

import { cssColour, el } from "../ui/dom.js";
import { shortened, TYPES } from "../ui/wording.js";

const SHAPES = { technique: "dot", dataset: "square", task: "diamond", concept: "triangle", metric: "star" };
const LINES = {
  proposes: { width: 2.6, dashes: false, colour: "accent" },
  studies: { width: 1.6, dashes: false, colour: "ink-faint" },
  uses: { width: 1, dashes: false, colour: "edge" },
  compares: { width: 1.6, dashes: [7, 4], colour: "task" },
  mentions: { width: 1, dashes: [1, 4], colour: "ink-faint" },
  "kind of": { width: 1.2, dashes: [10, 3, 2, 3], colour: "ink-faint" },
  related: { width: 1, dashes: [3, 5], colour: "edge" },
};

/** Returns a function from `{id, kind, name, focus, degree}` to a node for vis-network. */
export function nodeStyler() {
  const colours = Object.fromEntries(
    ["ground", "surface", "ink", "ink-soft", "edge", "accent", ...TYPES].map((name) => [
      name,
      cssColour(name),
    ]),
  );
  const face = getComputedStyle(document.body).fontFamily;
  const painted = (background, border) => {
    const marked = { background, border: colours.accent };
    return { background, border, highlight: marked, hover: marked };
  };
  return ({ id, kind, name, focus, degree }) => {
    if (kind === "paper") {
      return {
        id,
        label: shortened(name, focus ? 80 : 46),
        shape: "box",
        margin: 5,
        widthConstraint: { maximum: focus ? 170 : 124 },
        borderWidth: focus ? 2 : 1,
        color: painted(colours.surface, focus ? colours.ink : colours.edge),
        font: { face, size: focus ? 14 : 13, color: focus ? colours.ink : colours["ink-soft"] },
      };
    }
    const size = Math.min(22, 7 + 2.4 * Math.sqrt(degree));
    return {
      id,
      label: shortened(name, 44),
      shape: SHAPES[kind],
      size,
      widthConstraint: { maximum: 170 },
      borderWidth: focus ? 3 : 1.5,
      color: painted(colours[kind], focus ? colours.ink : colours.ground),
      font: {
        face,
        size: Math.round(8 + size / 1.7),
        color: colours.ink,
        strokeWidth: 4,
        strokeColor: colours.ground,
      },
    };
  };
}

/** Returns a function from `{id, from, to, label, folded}` to an edge for vis-network. */
export function edgeStyler() {
  const colours = Object.fromEntries(
    Object.entries(LINES).map(([label, { colour }]) => [label, cssColour(colour)]),
  );
  const [face, accent] = [getComputedStyle(document.body).fontFamily, cssColour("accent")];
  const font = {
    face,
    size: 10,
    color: cssColour("ink-faint"),
    strokeWidth: 4,
    strokeColor: cssColour("ground"),
    align: "middle",
  };
  return ({ id, from, to, label, folded }) => {
    const { width, dashes } = LINES[label];
    const arrows = { to: { enabled: label !== "related", scaleFactor: 0.4 } };
    return {
      id,
      from,
      to,
      label: folded ? `${label} a kind of` : label,
      width,
      dashes,
      arrows,
      font,
      color: { color: colours[label], highlight: accent, hover: accent },
    };
  };
}

/** The kinds of node and edge that are on show. */
export function legend(nodes, edges) {
  const kinds = ["paper", ...TYPES].filter((kind) => nodes.some((node) => node.kind === kind));
  const lines = Object.entries(LINES).filter(([label]) => edges.some((edge) => edge.label === label));
  const sample = ({ width, dashes, colour }) => {
    const style = !dashes ? "solid" : dashes[0] < 2 ? "dotted" : "dashed";
    return el("i.line", { "--stroke": `${Math.ceil(width)}px ${style} var(--${colour})` });
  };
  return [
    el(
      "ul",
      {},
      kinds.map((kind) => el("li", {}, el(`i.shape.${kind}`), kind)),
    ),
    el(
      "ul",
      {},
      lines.map(([label, line]) => el("li", {}, sample(line), label)),
    ),
  ];
}
