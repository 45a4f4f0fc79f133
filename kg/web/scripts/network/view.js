// The network view: the listed papers as a whole, or the neighbourhood of a paper or entity. A click grows it.

import { graph } from "../data/graph.js";
import { tallyTopics } from "../data/topics.js";
import { selection } from "../filters/selection.js";
import { watchView } from "../shell/views.js";
import { go, revisions, state } from "../state.js";
import { byId, el, fill } from "../ui/dom.js";
import { evidenceQuote } from "../ui/marked-text.js";
import { button, emptyState } from "../ui/parts.js";
import { briefTitle, byline, paperTitle, showEntity, showPaper } from "../ui/references.js";
import { capitalised, counted, ROLE_TITLES, shortened } from "../ui/wording.js";
import { noPapers } from "../views/no-papers.js";
import { isEntity, itemOf, LISTED, nodeId } from "./address.js";
import { chooseNetwork, MOST_PAPERS } from "./choice.js";
import { createDiagram } from "./diagram.js";

const MOST_WITH_LONG_TITLES = 45;
let diagram = null;
let edgeById = new Map();

function grow(node) {
  const item = itemOf(node);
  const start = state.around.length ? state.around : [LISTED];
  const panel = isEntity(item) ? showEntity(item) : showPaper(item);
  const roomForPanel = !matchMedia("(max-width: 760px)").matches;
  go({ around: [...new Set([...start, node])], ...(roomForPanel && panel) });
}

function explain({ node, edge: edgeId }) {
  const item = node && itemOf(node);
  const { edge, through, to } = edgeById.get(edgeId) ?? {};
  const box = byId("network-caption");
  if (item && isEntity(item)) fill(box, el("b", {}, item.label), el("p", {}, capitalised(item.type)));
  else if (item) fill(box, el("b", {}, paperTitle(item)), el("p", {}, byline(item)));
  else if (!edge) fill(box);
  else {
    const claim = `${ROLE_TITLES[edge.role]} ${edge.entity.label}${through ? `, a kind of ${to.label}` : ""}`;
    fill(box, el("b", {}, claim), el("p", {}, paperTitle(edge.paper)), evidenceQuote(edge));
  }
}

function startingPoints() {
  const { papers } = selection();
  if (!papers.length) return noPapers();
  const tally = tallyTopics(papers);
  const common = ["technique", "task", "dataset"].flatMap((type) =>
    tally[type].ranked.filter(([entity]) => !entity.generic).slice(0, 4),
  );
  return emptyState(
    "Choose where to start",
    `${counted(papers.length, "paper")} are too many for one readable network. Filter down to ${MOST_PAPERS}, press Network on any paper, or start from one of these.`,
    common.map(([entity]) =>
      button([el(`i.shape.${entity.type}`), entity.label], () => go({ around: [nodeId(entity)] })),
    ),
  );
}

function describe(items, opened, whole) {
  const entities = items.filter(isEntity).length;
  const counts = `${counted(items.length - entities, "paper")}, ${counted(entities, "entity", "entities")}`;
  const title = whole
    ? "What the listed papers share"
    : `Around ${shortened(opened[0].label ?? opened[0].title, 50)}`;
  const again = state.around.length > 0 && button("Start again", () => go({ around: [] }), { kind: "more" });
  fill(
    byId("network-status"),
    el("b", {}, title),
    el("span", {}, `${counts}, shared ones first. Click a node for more.`),
    again,
  );
  // The canvas is out of a keyboard's reach, so the nodes are also a list.
  const options = items.map((item) =>
    el("option", { value: nodeId(item) }, shortened(item.label ?? item.title, 60)),
  );
  fill(byId("network-nodes"), el("option", { value: "" }, "Go to a node…"), options);
}

async function drawNetwork() {
  const opened = state.around.map(itemOf).filter(Boolean);
  const listed = selection().papers;
  const whole =
    (!opened.length || state.around[0] === LISTED) && listed.length > 0 && listed.length <= MOST_PAPERS;
  const empty = !whole && !opened.length;
  byId("network-stage").hidden = empty;
  fill(byId("network-start"), empty && startingPoints());
  if (empty) return;
  const { items, edges } = chooseNetwork(whole ? listed : [], opened);
  describe(items, opened, whole);
  explain({});
  edgeById = new Map(edges.map((edge) => [JSON.stringify([nodeId(edge.from), nodeId(edge.to)]), edge]));
  const nodes = items.map((item) => ({
    id: nodeId(item),
    kind: item.type ?? "paper",
    name:
      item.label ??
      briefTitle(item, opened.includes(item) ? 80 : items.length > MOST_WITH_LONG_TITLES ? 26 : 46),
    focus: opened.includes(item),
  }));
  const lines = [...edgeById].map(([id, { from, to, label, through }]) => ({
    id,
    from: nodeId(from),
    to: nodeId(to),
    label,
    folded: Boolean(through),
  }));
  diagram ??= createDiagram(byId("network"), byId("network-legend"), { onNode: grow, onPoint: explain });
  (await diagram).show(nodes, lines);
}

export function startNetwork() {
  byId("network-nodes").addEventListener("change", (event) => event.target.value && grow(event.target.value));
  watchView(
    "network",
    () => [selection(), state.around.join("\n"), revisions.colours, graph.detailed],
    drawNetwork,
  );
}
