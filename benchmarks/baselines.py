"""`python -m benchmarks.baselines floor|spacy GRAPH`: what others take to read a graph's papers.

Prints the seconds, without imports and loading and scaled up from a sample, or why there are none.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import kg
from benchmarks.measuring import cores

FLOOR_MODEL, FLOOR_WINDOW = "Xenova/all-MiniLM-L6-v2", 512
SPACY_MODEL = "en_core_web_sm"
#: Some tens of seconds of work, which evens out the lengths of the abstracts.
SAMPLE = 1200

Reader = Callable[[list[str]], object]


def floor() -> Reader | str:
    """Tokenising and one pass of the int8 encoder, a text at a time on every core, with nothing decoded."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy as np
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    try:
        weights = hf_hub_download(FLOOR_MODEL, "onnx/model_quantized.onnx")
        vocabulary = json.loads(Path(hf_hub_download(FLOOR_MODEL, "tokenizer.json")).read_bytes())
    except OSError:
        return "not downloaded"
    with TemporaryDirectory() as folder:
        # As published, it pads and cuts every text to 128 pieces.
        unpadded = Path(folder, "tokenizer.json")
        unpadded.write_text(json.dumps(vocabulary | {"padding": None, "truncation": None}), encoding="utf-8")
        loaded: Any = Tokenizer.from_file(str(unpadded))
    tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded  # needed from tokenizers 1.0
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def encode(text: str) -> None:
        pieces = np.array(tokenizer.encode(text).ids[:FLOOR_WINDOW], np.int64)[None]
        ones = np.ones_like(pieces)
        session.run(None, {"input_ids": pieces, "attention_mask": ones, "token_type_ids": ones - 1})

    def read(texts: list[str]) -> None:
        with ThreadPoolExecutor(cores()) as pool:
            list(pool.map(encode, texts))

    return read


def spacy() -> Reader | str:
    """The whole small English pipeline, with a process on every core."""
    if find_spec(SPACY_MODEL) is None:
        return "not installed"
    nlp = import_module(SPACY_MODEL).load()
    return lambda texts: sum(len(doc.ents) for doc in nlp.pipe(texts, batch_size=32, n_process=cores()))


def main(baseline: str, graph: str) -> None:
    texts = [paper.text for paper in kg.Graph(graph).papers]
    sample = texts[:: -(-len(texts) // SAMPLE)]
    read = {"floor": floor, "spacy": spacy}[baseline]()
    if isinstance(read, str):
        print(json.dumps(read))
        return
    start = time.perf_counter()
    read(sample)
    print(json.dumps((time.perf_counter() - start) * len(texts) / len(sample)))


if __name__ == "__main__":
    main(*sys.argv[1:])
