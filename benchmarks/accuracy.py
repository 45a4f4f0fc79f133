"""python -m benchmarks.accuracy PAPERS LABELS: F1 by type, role and threshold, and how confidence holds."""

import sys
import tempfile
from pathlib import Path

import msgspec

import kg
from kg.extract import CONFIDENCE_FLOOR
from kg.records import Term
from training.examples import Label
from training.score import f1_scores, match

THRESHOLDS = (0.2, 0.3, 0.45, 0.6, 0.8)
BANDS = ((0.2, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 1.01))


class Labelled(msgspec.Struct):
    id: str
    entities: tuple[Label, ...]


def _terms(graph: kg.Graph) -> dict[str, list[Term]]:
    """Each paper's edges, in the shape that the scorer takes."""
    records = graph.records
    terms: dict[str, list[Term]] = {paper: [] for paper in records.papers}
    for edge in records.edges:
        kind = records.entities[edge.entity].type
        terms[edge.paper].append(Term(edge.forms, kind, edge.role, edge.confidence, (), (), (0, 0)))
    return terms


def main(papers: Path, labels: Path) -> None:
    rows = msgspec.json.Decoder(Labelled).decode_lines(labels.read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        found = {least: _terms(kg.build(papers, folder, min_confidence=least)) for least in THRESHOLDS}
    for least, terms in found.items():
        pairs = [(terms[row.id], row.entities) for row in rows]
        hits = sum(len(match([term.forms for term in own], wanted)) for own, wanted in pairs)
        precision, recall = (hits / sum(len(pair[side]) for pair in pairs) for side in (0, 1))
        print(f"at {least}: precision {precision:.3f}, recall {recall:.3f}, F1", f1_scores(pairs))
    outcomes = []
    for row in rows:
        own = found[CONFIDENCE_FLOOR][row.id]
        matched = match([term.forms for term in own], row.entities)
        outcomes += [(term.confidence, number in matched) for number, term in enumerate(own)]
    for low, high in BANDS:
        if band := [outcome for outcome in outcomes if low <= outcome[0] < high]:
            stated, right = (sum(part) / len(band) for part in zip(*band, strict=True))
            print(f"from {low}: {len(band)} edges, mean confidence {stated:.2f}, right {right:.2f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
