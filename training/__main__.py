"""python -m training PAPERS: from labels and papers to a model folder. Finished steps are not repeated."""

import argparse
from pathlib import Path

from kg.extract.model_folder import PACKAGED_MODEL
from training.calibrate import calibrate
from training.distil import distil
from training.export import export
from training.lexicon import write_lexicon
from training.prepare import prepare
from training.teach import TEACHERS, agree, teach, teach_vectors


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument(
        "papers", type=Path, help="a folder of .jsonl or .jsonl.gz files with id, title, abstract"
    )
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for steps' results")
    parser.add_argument("--out", type=Path, default=PACKAGED_MODEL, help="the model folder to write")
    parser.add_argument("--labels", type=Path, nargs="*", default=[], help="more labels, for your own field")
    parser.add_argument(
        "--no-teachers", action="store_true", help="learn from the labels alone, as a CPU can"
    )
    parser.add_argument("--epochs", type=int, help="of the student")
    args = parser.parse_args()
    work = args.work
    work.mkdir(parents=True, exist_ok=True)
    if not (work / "examples.jsonl").exists():
        prepare(args.papers, work, args.labels, unlabelled=not args.no_teachers)
    if not (work / "vectors.npy").exists():
        teach_vectors(work)
    if not args.no_teachers and not (work / "targets.pickle").exists():
        for number in range(TEACHERS):
            if not (work / f"teacher-{number}.pickle").exists():
                teach(work, number)
        agree(work)
    if not (work / "student.pt").exists():
        distil(work, args.epochs)
    export(work, args.out)
    write_lexicon(work, args.out / "lexicon.npz")
    calibrate(work, args.out)


if __name__ == "__main__":
    main()
