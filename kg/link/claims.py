"""A paper's contribution sentence and its result sentence, chosen by their cue words."""

import re
from bisect import bisect
from collections.abc import Collection, Sequence

from kg.link.wordlists import cue, word_table
from kg.records import Claims, Extraction, Paper, Span

_OWN, _PROPOSAL, _FINDING, _AIM = cue("own"), cue("proposal"), cue("finding"), cue("aim")
_POINTER, _FIGURE = cue("pointer"), cue("figure")
_RESULT_WEIGHTS = {
    word[:6]: int(weight) for weight, words in word_table("result_words").items() for word in words.split()
}
_WORD_START = re.compile(r"([a-z][a-z-]{2,5})[a-z-]*")
#: A measured figure counts as much as "outperforms".
FIGURE_WEIGHT = 3
#: One weak cue alone, such as "than", marks no result.
MIN_RESULT_SCORE = 2


def find_claims(paper: Paper, extraction: Extraction, proposed: Collection[Span]) -> Claims:
    """The two sentences, word for word. `proposed` holds the mentions of what the paper proposes."""
    text, offset = paper.text, paper.abstract_start
    spans = [span for span in extraction.sentences if span[0] >= offset]
    sentences = [text[start:end] for start, end in spans]
    lowered = [sentence.lower() for sentence in sentences]
    first_own = next((i for i, sentence in enumerate(lowered) if _OWN.search(sentence)), 0)
    naming = {bisect(spans, (at, len(text))) - 1 for at, _ in proposed if at >= offset}
    contribution = _contribution(lowered, first_own, naming)
    result = _result(lowered, first_own, contribution)
    return Claims(
        "" if contribution is None else sentences[contribution], "" if result is None else sentences[result]
    )


def _contribution(sentences: Sequence[str], first_own: int, naming: set[int]) -> int | None:
    """The first sentence that proposes something; failing that, the first finding or aim."""
    places = range(first_own, len(sentences))
    proposal = next((i for i in places if _PROPOSAL.search(sentences[i])), None)
    # A proposal that comes last, unnamed, is an afterthought of a paper that is mainly an analysis.
    if proposal is not None and (proposal in naming or proposal <= first_own + 2):
        return proposal
    if naming and min(naming) in places[:3]:
        return min(naming)
    for pattern in (_FINDING, _AIM):
        if (found := next((i for i in places[:3] if pattern.search(sentences[i])), None)) is not None:
            return found
    if proposal is not None:
        return proposal
    return first_own if sentences and _OWN.search(sentences[first_own]) else None


def _result(sentences: Sequence[str], first_own: int, contribution: int | None) -> int | None:
    """The sentence with the most result cues after the contribution; the later one of equals."""
    best, best_score = None, MIN_RESULT_SCORE
    start = first_own if contribution is None else contribution + 1
    for i in range(start, len(sentences)) or range(first_own, len(sentences)):
        sentence = sentences[i]
        score = sum(map(_RESULT_WEIGHTS.__getitem__, _RESULT_WEIGHTS.keys() & _WORD_START.findall(sentence)))
        if score and _FIGURE.search(sentence):
            score += FIGURE_WEIGHT
        if score >= best_score and not (score < 2 * MIN_RESULT_SCORE and _POINTER.search(sentence)):
            best, best_score = i, score
    return best
