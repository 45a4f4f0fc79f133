// Finding the papers nearest to a pasted draft, which the server reads and does not keep.

import { graph } from "../data/graph.js";
import { lightUp } from "../filters/listed.js";
import { paperRow, rowList } from "../panels/rows.js";
import { saveButtons } from "../reading/saving.js";
import { go, NO_FILTERS } from "../state.js";
import { byId, el, fill } from "../ui/dom.js";
import { section } from "../ui/parts.js";
import { entityChips } from "../ui/references.js";
import { showAnswer } from "./answers.js";
import { post } from "./requests.js";

const NEAREST = 15;

function row({ id, title, shared }) {
  const reason = el("p.byline", {}, shared.length ? `Shares ${shared.join(", ")}` : "Similar wording");
  // After a rebuild the server can know papers that this page does not.
  return graph.paperById.has(id)
    ? paperRow(graph.paperById.get(id), reason)
    : el("li.paper-row", {}, el("i"), el("div", {}, title, reason));
}

async function find() {
  const [text, output] = [byId("draft-text").value.trim(), byId("draft-answer")];
  fill(output, el("p.hint", {}, text ? "Reading…" : "Paste a title and an abstract first."));
  if (!text) return;
  try {
    const response = await post(
      "api/related",
      "application/json",
      JSON.stringify({ text, top: NEAREST }),
      "application/json",
    );
    const { related, entities } = await response.json();
    const named = entities.map(({ id }) => graph.entityById.get(id)).filter(Boolean);
    const papers = related.map(({ id }) => graph.paperById.get(id)).filter(Boolean);
    const nearest = rowList(related, row, NEAREST) ?? el("p.hint", {}, "No paper here is close to it.");
    const save = papers.length > 0 && el("div.row", {}, saveButtons(papers, "related-work"));
    fill(
      output,
      section("Your draft names", null, entityChips(named)),
      section("Nearest papers", null, save, nearest),
    );
    showAnswer(output);
    go({ ...NO_FILTERS, ...(papers.length && lightUp("Nearest to your draft", papers)) });
  } catch (error) {
    fill(output, el("pre.error", { role: "alert" }, error.message));
    showAnswer(output);
  }
}

export function startDraft() {
  byId("draft-run").addEventListener("click", find);
}
