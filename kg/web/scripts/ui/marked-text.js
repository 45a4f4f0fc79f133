// A stretch of a paper's text with its entities marked.

import { el } from "./dom.js";
import { entityLink } from "./references.js";

/** Spans count code points, which differ from JavaScript's string positions after an emoji or a 𝒪. */
function codePoints(paper) {
  return Array.from(`${paper.madeUp ? "" : paper.title}\n${paper.abstract}`);
}

function marked(letters, [start, end], edges, mark) {
  const mentions = edges
    .flatMap((edge) => (edge.mentions ?? []).map(([from, to]) => ({ from, to, edge })))
    .sort((a, b) => a.from - b.from || b.to - a.to);
  const pieces = [];
  let done = start;
  for (const { from, to, edge } of mentions) {
    if (from < done || to > end) continue;
    pieces.push(letters.slice(done, from).join(""), mark(edge, letters.slice(from, to).join("")));
    done = to;
  }
  return [pieces, letters.slice(done, end).join("")];
}

export function markedAbstract(paper) {
  const letters = codePoints(paper);
  const start = letters.length - Array.from(paper.abstract).length;
  return marked(letters, [start, letters.length], paper.edges, (edge, words) =>
    entityLink("a.mention", edge.entity, words),
  );
}

/** The sentence behind an edge, with that edge's words marked; null where the page holds none. */
export function evidenceQuote(edge) {
  if (!edge.sentence) return null;
  const mark = (_, words) => el(`mark.mention.${edge.entity.type}`, {}, words);
  const isText = typeof edge.sentence === "string";
  const words = isText ? edge.sentence : marked(codePoints(edge.paper), edge.sentence, [edge], mark);
  return el("blockquote.evidence", { dir: "auto" }, words);
}

/** A sentence that the page holds either as a span or as text. */
export function sentenceText(paper, sentence) {
  if (!sentence || typeof sentence === "string") return sentence ?? "";
  return codePoints(paper)
    .slice(...sentence)
    .join("");
}
