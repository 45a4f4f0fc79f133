// The explorer's entry point: read the graph, start each part, then read the heavy details.

import { loadDetails } from "./data/details.js";
import { graph, loadGraph } from "./data/graph.js";
import { prepareSearch } from "./filters/words.js";
import { colourThemes } from "./map/palette.js";
import { startMap } from "./map/view.js";
import { startNetwork } from "./network/view.js";
import { startPanel } from "./panels/panel.js";
import { startReadingList } from "./reading/view.js";
import { startServed } from "./served/view.js";
import { startColourScheme } from "./shell/colour-scheme.js";
import { startFilterBar } from "./shell/filter-bar.js";
import { startKeyboard } from "./shell/keyboard.js";
import { startSearchBox } from "./shell/search-box.js";
import { startSidebar } from "./shell/sidebar.js";
import { served, startViews } from "./shell/views.js";
import { refresh, revise } from "./state.js";
import { byId } from "./ui/dom.js";
import { startCards } from "./views/cards.js";

/** Up to this many papers the details take less time than a second drawing would. */
const MOST_PAPERS_READ_AT_ONCE = 300;

function nextPaint() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 200); // a tab in the background never paints
  });
}

/** Styles, tests and benchmarks follow the stages: "usable", then "complete". */
function reach(stage) {
  document.body.dataset.stage = stage;
  performance.mark(stage);
}

async function start() {
  startColourScheme();
  await loadGraph();
  if (graph.papers.length <= MOST_PAPERS_READ_AT_ONCE) await loadDetails();
  colourThemes(graph.themes);
  // The map comes last, so that it measures the room that the other parts have left.
  const parts = [startViews, startSearchBox, startSidebar, startFilterBar, startKeyboard, startPanel];
  for (const startPart of [...parts, startCards, startReadingList, startNetwork, startMap]) startPart();
  if (served) startServed();
  refresh();
  byId("loading").hidden = true;
  await nextPaint();
  reach("usable");
  if (!graph.detailed) {
    await loadDetails();
    revise("details");
  }
  reach("complete");
  prepareSearch();
}

start().catch((error) => {
  byId("loading").hidden = false;
  byId("loading").textContent =
    "This page could not be read. Open it in a current browser, or run kg build again.";
  throw error;
});
