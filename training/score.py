"""Agreement between a text's terms and its labels."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kg.names import name_key
from kg.records import Term
from training.examples import Label


def match(found: Sequence[Iterable[str]], labels: Sequence[Label]) -> dict[int, Label]:
    """Pairs each label with at most one of the found lists of forms, by the names they share."""
    free = {number: set(map(name_key, forms)) for number, forms in enumerate(found)}
    pairs = {}
    for label in labels:
        keys = set(map(name_key, label.forms))
        shared = {number: len(keys & names) for number, names in free.items() if keys & names}
        if shared:
            best = max(shared, key=shared.__getitem__)
            pairs[best] = label
            del free[best]
    return pairs


def f1_scores(papers: Iterable[tuple[Sequence[Term], Sequence[Label]]]) -> dict[str, float]:
    """F1 for finding an entity, with its type, with type and role, and within each type and role."""
    hits: Counter[str] = Counter()
    sizes: Counter[str] = Counter()
    for terms, labels in papers:
        for kind, role in [(t.type, t.role) for t in terms] + [(e.type, e.role) for e in labels]:
            sizes.update(["entity", "typed", "typed_role", kind, role])
        for number, label in match([term.forms for term in terms], labels).items():
            same_type, same_role = terms[number].type == label.type, terms[number].role == label.role
            hits.update({"entity": 1, "typed": same_type, "typed_role": same_type and same_role})
            hits.update({label.type: same_type, label.role: same_role})
    return {name: round(2 * hits[name] / size, 3) for name, size in sizes.items()}
