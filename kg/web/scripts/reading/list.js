// The reading list: for each paper, whether to keep or drop it, and a note. The browser remembers it.

import { graph } from "../data/graph.js";
import { recall, remember } from "../shell/storage.js";
import { revise } from "../state.js";
import { toast } from "../ui/parts.js";

/** All pages opened from files share one storage, so the key says which graph this is. */
const KEY = `paperkg:reading:${location.pathname}`;

function load() {
  const stored = recall(KEY);
  const isEntry = (entry) => Array.isArray(entry) && typeof entry[1]?.note === "string";
  return new Map(Array.isArray(stored) ? stored.filter(isEntry) : []);
}

/** By paper id. Entries for papers that have left the graph stay, in case they come back. */
let entries = load();

function save() {
  if (!remember(KEY, [...entries]))
    toast("This browser will not remember the list. Save it as CSV before you leave.");
  revise("reading");
}

/** A paper that merged with another may be listed under what is now one of its other ids. */
function listedId(paper) {
  return [paper.id, ...(paper.otherIds ?? [])].find((id) => entries.has(id)) ?? paper.id;
}

export function entryOf(paper) {
  return entries.get(listedId(paper)) ?? { status: "", note: "" };
}

function change(paper, changes) {
  const entry = { ...entryOf(paper), ...changes };
  if (entry.status || entry.note) entries.set(listedId(paper), entry);
  else entries.delete(listedId(paper));
}

export function toggleStatus(paper, status) {
  change(paper, { status: entryOf(paper).status === status ? "" : status });
  save();
}

export function setNote(paper, note) {
  change(paper, { note });
  save();
}

/** Keep those not yet decided on, and say how many they were. */
export function keepAll(papers) {
  const undecided = papers.filter((paper) => !entryOf(paper).status);
  for (const paper of undecided) change(paper, { status: "keep" });
  save();
  return undecided.length;
}

/** The papers with this status, in the order they were added. Those with only a note have "". */
export function listed(status) {
  const papers = new Set([...entries.keys()].map((id) => graph.paperById.get(id)));
  return [...papers].filter((paper) => paper && entryOf(paper).status === status);
}

addEventListener("storage", (event) => {
  if (event.key !== KEY && event.key !== null) return;
  entries = load();
  revise("reading");
});
