"""One edge from all that one paper says about one entity."""

from collections.abc import Sequence

from kg.link.usages import Usage
from kg.names import name_key
from kg.records import ROLES, Edge

#: A term lends its role only with this share of the surest term's confidence, so that a doubtful
#: "proposes" does not outrank a sure "uses".
WELL_SUPPORTED = 0.75
#: An edge with more different names than this names no one thing; labelled entities have up to four.
MAX_NAMES = 6


def make_edge(entity: str, usages: Sequence[Usage], text: str) -> Edge:
    """The edge for one paper's usages of an entity: the strongest well-supported role, and all evidence."""
    best = usages[0].term
    forms, mentions, confidence = best.forms, best.mentions, best.confidence
    if len(usages) > 1:
        terms = sorted((usage.term for usage in usages), key=lambda term: -term.confidence)
        confidence = terms[0].confidence
        supported = (term for term in terms if term.confidence >= WELL_SUPPORTED * confidence)
        best = min(supported, key=lambda term: ROLES.index(term.role))
        forms = tuple(dict.fromkeys(form for term in terms for form in term.forms))
        mentions = tuple(sorted({span for term in terms for span in term.mentions}))
    if len(forms) > MAX_NAMES:
        kept = list(dict.fromkeys(map(name_key, forms)))[:MAX_NAMES]
        forms = tuple(form for form in forms if name_key(form) in kept)
    return Edge(
        paper=usages[0].paper.id,
        entity=entity,
        role=best.role,
        forms=forms,
        sentence=text[best.sentence[0] : best.sentence[1]],
        confidence=confidence,
        mentions=mentions,
        corrected=usages[0].corrected or (len(usages) > 1 and any(usage.corrected for usage in usages)),
    )
