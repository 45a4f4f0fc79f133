// The tabs, and which view each one shows.

import { graph } from "../data/graph.js";
import { go, state, watch } from "../state.js";
import { byId } from "../ui/dom.js";

/** A map of fewer papers than this is a few scattered dots, and cards say more. */
const FEWEST_PAPERS_FOR_A_MAP = 100;

export const served = document.querySelector('meta[name="kg-served"]').content === "yes";
const tabs = [...byId("tabs").querySelectorAll("button")].filter((tab) => served || !tab.hidden);

export function currentView() {
  if (tabs.some((tab) => tab.dataset.view === state.view)) return state.view;
  return graph.papers.length < FEWEST_PAPERS_FOR_A_MAP ? "cards" : "map";
}

/** The query editor and the draft box have the map beside them. */
export function isShowing(name) {
  return name === currentView() || (name === "map" && ["query", "draft"].includes(currentView()));
}

/** Like `watch`, but a view that is not showing waits until it is. */
export function watchView(name, inputs, render) {
  let latest = [null];
  watch(
    () => {
      if (isShowing(name)) latest = [name, ...inputs()];
      return latest;
    },
    () => isShowing(name) && render(),
  );
}

export function openTab(place) {
  tabs[place]?.click();
}

export function startViews() {
  for (const tab of tabs) {
    tab.hidden = false;
    tab.addEventListener("click", () => {
      // On a phone the panel covers the view that was asked for.
      const covered = matchMedia("(max-width: 760px)").matches;
      go({ view: tab.dataset.view, ...(covered && { paper: "", entity: "" }) });
    });
  }
  watch(
    () => [currentView()],
    () => {
      document.body.dataset.view = currentView();
      for (const tab of tabs) tab.setAttribute("aria-current", tab.dataset.view === currentView());
      for (const view of document.querySelectorAll(".view"))
        view.hidden = !isShowing(view.id.replace("-view", ""));
    },
  );
}
