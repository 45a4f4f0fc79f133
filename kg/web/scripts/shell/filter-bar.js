// The bar above each view: how many papers are listed, by which filters, and the same thing in SPARQL.

import { graph } from "../data/graph.js";
import { selection } from "../filters/selection.js";
import { equivalentQuery } from "../filters/sparql.js";
import { withTopic } from "../filters/topics.js";
import { go, NO_FILTERS, watch } from "../state.js";
import { byId, el, fill } from "../ui/dom.js";
import { button, copyText, iconButton } from "../ui/parts.js";
import { entityLink } from "../ui/references.js";
import { counted, number, ROLE_TITLES, ROLES } from "../ui/wording.js";
import { served } from "./views.js";

function narrowingControls({ entity, narrowing }) {
  const narrow = (change) => go(withTopic(entity, { ...narrowing, ...change }));
  const option = (value, text) => el("option", { value, selected: value === narrowing.role }, text);
  const role = el(
    "select",
    {
      "aria-label": `Role of ${entity.label}`,
      "data-focus": `role ${entity.id}`,
      title: "Any role means proposes, compares with, studies or uses",
      onchange: (event) => narrow({ role: event.target.value }),
    },
    option("", "any role"),
    ROLES.map((name) => option(name, ROLE_TITLES[name].toLowerCase())),
  );
  const subtopics = el("input", {
    type: "checkbox",
    checked: !narrowing.exact,
    "data-focus": `subtopics ${entity.id}`,
    onchange: (event) => narrow({ exact: !event.target.checked }),
  });
  return [role, entity.narrower.length > 0 && el("label", {}, subtopics, "subtopics")];
}

function filterChip(filter) {
  const label = el("span.label", {}, filter.label);
  return el(
    "li.filter",
    {},
    filter.kind && el("span.kind", {}, filter.kind),
    filter.entity ? [entityLink("a", filter.entity, el("i.shape"), label), narrowingControls(filter)] : label,
    iconButton("close", `Remove the filter ${filter.label}`, () => go(filter.removal())),
  );
}

function drawFilterBar() {
  const { filters, papers, filtered } = selection();
  const all = counted(graph.papers.length, "paper");
  fill(byId("count"), filtered ? [el("b", {}, number(papers.length)), ` of ${all}`] : el("b", {}, all));
  const clear =
    filters.length > 1 &&
    el(
      "li",
      {},
      button("Clear all", () => go(NO_FILTERS), { kind: "more" }),
    );
  fill(byId("active-filters"), filters.map(filterChip), clear);
}

export function startFilterBar() {
  const text = byId("sparql-text");
  byId("sparql-button").addEventListener("click", () => {
    text.textContent = equivalentQuery(selection().filters);
    byId("sparql-dialog").showModal();
  });
  byId("sparql-copy").addEventListener("click", async () => {
    await copyText(text.textContent);
    byId("sparql-dialog").close();
  });
  byId("sparql-edit").hidden = !served;
  byId("sparql-edit").addEventListener("click", () => go({ view: "query", sparql: text.textContent }));
  watch(() => [selection()], drawFilterBar);
}
