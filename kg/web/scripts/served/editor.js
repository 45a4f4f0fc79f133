// The SPARQL editor. The papers in an answer light up the map beside it.

import { lightUp } from "../filters/listed.js";
import { watchView } from "../shell/views.js";
import { go, NO_FILTERS, state } from "../state.js";
import { byId, el, fill } from "../ui/dom.js";
import { counted } from "../ui/wording.js";
import { answerTable, papersIn, papersInTurtle, showAnswer } from "./answers.js";
import { post, request } from "./requests.js";

const editor = byId("query-text");
const output = byId("query-answer");
/** More Turtle than this makes the page crawl, and nobody reads it there. */
const MOST_TURTLE = 100_000;

async function readAnswer(response) {
  if (!response.headers.get("Content-Type").includes("json")) {
    const text = await response.text();
    const cut = text.length > MOST_TURTLE ? "The start of the Turtle; kg query prints it all" : "Turtle";
    return { summary: cut, content: el("pre", {}, text.slice(0, MOST_TURTLE)), papers: papersInTurtle(text) };
  }
  const answer = await response.json();
  if ("boolean" in answer) return { summary: answer.boolean ? "Yes" : "No", papers: [] };
  const rows = answer.results.bindings.length;
  return {
    summary: counted(rows, "row"),
    content: rows > 0 && answerTable(answer),
    papers: papersIn(answer),
  };
}

async function run() {
  const sparql = editor.value;
  if (byId("query-run").disabled) return;
  byId("query-run").disabled = true;
  fill(output, el("p.hint", {}, "Running…"));
  try {
    const response = await post(
      "sparql",
      "application/sparql-query",
      sparql,
      "application/sparql-results+json, text/turtle",
    );
    const { summary, content, papers } = await readAnswer(response);
    const lit = papers.length ? `. ${counted(papers.length, "paper")} lit up on the map.` : "";
    fill(output, el("p.summary", {}, summary + lit), content);
    go({ sparql, ...NO_FILTERS, ...(papers.length && lightUp("Answer to the query", papers)) });
  } catch (error) {
    fill(output, el("pre.error", { role: "alert" }, error.message));
  } finally {
    showAnswer(output);
    byId("query-run").disabled = false;
  }
}

async function offerExamples() {
  const examples = await (await request("api/queries")).json();
  const menu = byId("query-examples");
  menu.append(
    ...examples.map(({ name, description }) => el("option", { value: name }, `${name}: ${description}`)),
  );
  menu.addEventListener("change", () => {
    editor.value = examples.find(({ name }) => name === menu.value)?.text ?? editor.value;
  });
}

export function startEditor() {
  byId("query-run").addEventListener("click", run);
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  });
  watchView(
    "query",
    () => [],
    () => offerExamples().catch((error) => fill(output, el("pre.error", {}, error.message))),
  );
  watchView(
    "query",
    () => [state.sparql],
    () => {
      if (state.sparql) editor.value = state.sparql;
    },
  );
}
