// What the page gains under `kg serve`: the query editor, the draft box, and word of a rebuild.

import { byId } from "../ui/dom.js";
import { counted } from "../ui/wording.js";
import { startDraft } from "./draft.js";
import { startEditor } from "./editor.js";
import { request } from "./requests.js";

const POLL_MILLISECONDS = 3000;

/** Asks until the graph has changed or the server has stopped. */
async function watchForRebuild(generation) {
  const status = await request("api/status").then(
    (response) => response.json(),
    () => null,
  );
  if (!status) return;
  if (generation === undefined || status.generation === generation) {
    setTimeout(watchForRebuild, POLL_MILLISECONDS, status.generation);
    return;
  }
  byId("rebuilt-text").textContent = `The graph was rebuilt and now has ${counted(status.papers, "paper")}.`;
  byId("rebuilt").hidden = false;
}

export function startServed() {
  startEditor();
  startDraft();
  byId("reload").addEventListener("click", () => location.reload());
  watchForRebuild();
}
