// The papers as cards, grouped by theme.

import { entitiesOf, graph } from "../data/graph.js";
import { paperCount } from "../data/topics.js";
import { selection } from "../filters/selection.js";
import { hasValue } from "../filters/values.js";
import { statusButton } from "../reading/buttons.js";
import { watchView } from "../shell/views.js";
import { revisions } from "../state.js";
import { byId, el, fill } from "../ui/dom.js";
import { sentenceText } from "../ui/marked-text.js";
import { notStated, paged } from "../ui/parts.js";
import { byline, entityChip, entityChips, paperLink, themeDot, valueLink } from "../ui/references.js";
import { capitalised, counted } from "../ui/wording.js";
import { noPapers } from "./no-papers.js";

/** Up to this many papers all show at once; beyond it each theme starts with a taste. */
const MOST_SHOWN_WHOLE = 120;
const FIRST_CARDS = 6;
const MORE_CARDS = 24;
const TOPICS_ON_A_CARD = 3;

/** What best says what the paper is about: what it studies before what it uses, shared before unique. */
function topics(paper) {
  const worth = ({ entity, role }) => (role === "studies" ? 2 : 0) + (paperCount(entity) > 1 ? 3 : 0);
  return paper.edges
    .filter(({ entity, role }) => !entity.generic && (role === "studies" || role === "uses"))
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, TOPICS_ON_A_CARD)
    .map(({ entity }) => entity);
}

function card(paper) {
  const proposed = entitiesOf(paper, { role: "proposes" });
  const contribution = sentenceText(paper, paper.contribution);
  const hasText = graph.about.abstracts && graph.detailed;
  return el(
    "article.card",
    { "data-paper": paper.id },
    el("header", {}, el("h3", {}, paperLink(paper)), statusButton(paper, "keep")),
    byline(paper) && el("p.byline", {}, byline(paper)),
    el(
      "div.proposes",
      {},
      el("span", {}, "Proposes"),
      proposed.length ? proposed.map((entity) => entityChip(entity)) : notStated(),
    ),
    hasText && el("p.contribution", { dir: "auto" }, contribution || ["Contribution ", notStated()]),
    el("footer", {}, entityChips(topics(paper))),
  );
}

function group(heading, papers, first, theme) {
  const keyEntities = theme && entityChips(theme.entities.slice(0, 4));
  const title = el("h2", {}, heading, el("small", {}, counted(papers.length, "paper")));
  const cards = paged(el("div.cards"), papers, card, first, MORE_CARDS);
  return el("section.card-group", {}, el("header", {}, title, keyEntities), cards);
}

function byTheme(papers) {
  // Within one chosen theme, its subthemes are the groups.
  const themeOf = (paper) =>
    paper.theme && hasValue(paper.theme) ? (paper.subtheme ?? paper.theme) : paper.theme;
  const groups = new Map();
  // The papers that most others are related to are the most typical of their theme, so they lead.
  for (const paper of papers.toSorted((a, b) => b.relatedFrom - a.relatedFrom)) {
    if (!groups.has(themeOf(paper))) groups.set(themeOf(paper), []);
    groups.get(themeOf(paper)).push(paper);
  }
  const first =
    papers.length <= MOST_SHOWN_WHOLE ? papers.length : groups.size > 1 ? FIRST_CARDS : MORE_CARDS;
  const rest = graph.themes.length ? "In no theme" : "All papers";
  return [...groups]
    .sort(([a, inA], [b, inB]) => !a - !b || inB.length - inA.length)
    .map(([theme, members]) => {
      const name = theme ? valueLink("a", theme, capitalised(theme.label)) : el("span", {}, rest);
      return group([themeDot(theme), name], members, first, theme);
    });
}

export function startCards() {
  const view = byId("cards-view");
  watchView(
    "cards",
    () => [selection(), revisions.details],
    () => {
      const { papers, ranked } = selection();
      if (!papers.length) fill(view, noPapers());
      else fill(view, ranked ? group("Best matches first", papers, MORE_CARDS) : byTheme(papers));
    },
  );
  watchView(
    "cards",
    () => [selection()],
    () => view.scrollTo(0, 0),
  );
}
