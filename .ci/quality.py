"""Builds the scored corpora and fails if a figure drops below its floor. Usage: quality.py SHARED [GRAPHS]

The floors lie a little under the figures in docs/accuracy.md, since int8 arithmetic differs between CPUs.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import kg

#: For each input, the measures that its graph is scored by, and the least value of each figure.
FLOORS = {
    "labels/dev-papers.jsonl": {
        "extraction": {"entity": 0.82, "typed": 0.76, "typed_role": 0.64, "dataset": 0.9, "proposes": 0.76}
    },
    "corpus/iclr-2024.jsonl": {
        "merging": {"precision": 0.95, "recall": 0.75, "coverage": 0.8},
        "hierarchy": {"recall": 0.7, "coverage": 0.8},
    },
    "people/keywords-papers.jsonl": {"keywords": {"recall": 0.63}, "related": {"precision_at_5": 0.21}},
    "people/tdmsci-papers.jsonl": {"datasets": {"f1": 0.55}},
}
CEILINGS = {"cycles": 0, "mean_ancestors": 6, "edges_per_paper": 15}


def shortfalls(shared: Path, graphs: Path) -> list[str]:
    missed = []
    for papers, measures in FLOORS.items():
        graph = kg.build(shared / papers, graphs / Path(papers).stem).path
        for measure, floors in measures.items():
            printed = subprocess.check_output([sys.executable, shared / "bench/score.py", measure, graph])
            figures = json.loads(printed)
            print(measure, figures, flush=True)
            missed += [
                f"{measure}: {name} < {floor}" for name, floor in floors.items() if figures[name] < floor
            ]
            missed += [
                f"{measure}: {name} > {most}"
                for name, most in CEILINGS.items()
                if figures.get(name, 0) > most
            ]
    if subprocess.run([sys.executable, shared / "bench/inputs.py"]).returncode:
        missed.append("inputs: a file is misread")
    return missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        graphs = Path(sys.argv[2] if len(sys.argv) > 2 else scratch)
        sys.exit("\n".join(shortfalls(Path(sys.argv[1]).resolve(), graphs)) or 0)
