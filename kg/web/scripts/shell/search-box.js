// The search box: it filters as you type, and suggests entities, themes, authors and papers.

import { go, state, watch } from "../state.js";
import { byId, el, fill } from "../ui/dom.js";
import { suggestionsFor } from "./suggestions.js";
import { currentView } from "./views.js";

/** Long enough to skip the letters of a fast typist, short enough to feel immediate. */
const TYPING_PAUSE_MILLISECONDS = 70;

const input = byId("search");
const list = byId("suggestions");
let suggestions = [];
let active = -1;
let timer;

function option(suggestion, place) {
  const attributes = { id: `suggestion-${place}`, role: "option", "aria-selected": place === active };
  return el(
    "li",
    { ...attributes, onclick: () => choose(suggestion) },
    el("span.mark", {}, suggestion.mark),
    el("span.label", {}, suggestion.label),
    el("span.note", {}, suggestion.note),
  );
}

function offer(offered, place = -1) {
  [suggestions, active] = [offered, place];
  fill(list, suggestions.map(option));
  list.hidden = !suggestions.length;
  input.setAttribute("aria-expanded", !list.hidden);
  input.setAttribute("aria-activedescendant", active < 0 ? "" : `suggestion-${active}`);
}

/** These views list no filtered papers, so a search leaves them. */
function viewWithResults() {
  return ["reading", "query", "draft"].includes(currentView()) ? "" : state.view;
}

function choose(suggestion) {
  clearTimeout(timer);
  offer([]);
  input.value = "";
  go({ ...suggestion.change(), q: "", view: viewWithResults() }, { replace: Boolean(state.q) });
}

function search() {
  clearTimeout(timer);
  timer = null;
  go({ q: input.value, paper: "", entity: "", view: viewWithResults() }, { replace: Boolean(state.q) });
  offer(document.activeElement === input ? suggestionsFor(input.value) : []);
}

function onKey(event) {
  if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (timer) search();
  if (event.key === "Enter" && suggestions[active]) choose(suggestions[active]);
  else if (event.key === "Escape" && list.hidden) input.blur();
  else if (event.key === "Enter" || event.key === "Escape") offer([]);
  else if (list.hidden) offer(suggestionsFor(input.value), 0);
  else if (event.key === "ArrowDown") offer(suggestions, (active + 1) % suggestions.length);
  else offer(suggestions, (active > 0 ? active : suggestions.length) - 1);
}

export function startSearchBox() {
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE_MILLISECONDS);
  });
  input.addEventListener("keydown", onKey);
  input.addEventListener("blur", () => offer([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the blur would beat the click
  watch(
    () => [state.q],
    () => {
      if (input.value !== state.q) input.value = state.q;
    },
  );
}
