"""What a model's folder holds, and its version. Light enough to import on every build."""

import hashlib
from pathlib import Path

import msgspec

from kg.errors import ModelError

PACKAGED_MODEL = Path(__file__).parent / "model"
MODEL_FILES = ("config.json", "lexicon.npz", "model.onnx", "tokenizer.json")
#: Less likely terms are not kept, so this is the lowest useful --min-confidence.
CONFIDENCE_FLOOR = 0.2
#: Raise this when the same model would give other extractions, so that libraries extract again.
DECODER_VERSION = 1


class Weights(msgspec.Struct, frozen=True):
    """What is fitted on held-out papers once the network is trained."""

    #: A logistic regression over `rescoring.span_evidence`.
    span: tuple[float, ...] = ()
    #: The powers to which the lexicon's counts of types and roles are raised.
    type_prior: float = 0
    role_prior: float = 0
    #: A logistic regression over `grouping.evidence`.
    confidence: tuple[float, ...] = ()
    #: For each role, a row of a multinomial one over `roles.role_evidence`.
    role: tuple[tuple[float, ...], ...] = ()


class ModelConfig(msgspec.Struct, frozen=True):
    base_model: str
    #: The most word pieces that the encoder reads at once, without its two special ones.
    window: int
    weights: Weights


def model_folder(model: Path | None) -> Path:
    folder = PACKAGED_MODEL if model is None else model
    if missing := [name for name in MODEL_FILES if not (folder / name).is_file()]:
        raise ModelError(
            f"{folder} is not a model folder: it lacks {', '.join(missing)}. "
            "Give a folder written by `python -m training`."
        )
    return folder


def read_config(folder: Path) -> ModelConfig:
    try:
        return msgspec.json.decode((folder / "config.json").read_bytes(), type=ModelConfig)
    except msgspec.DecodeError as error:
        raise ModelError(f"{folder / 'config.json'} is not an extractor's configuration: {error}.") from error


def model_version(model: Path | None = None) -> str:
    """A hash of all that decides an extraction beside the text."""
    digest = hashlib.sha256(str(DECODER_VERSION).encode())
    for name in MODEL_FILES:
        digest.update((model_folder(model) / name).read_bytes())
    return digest.hexdigest()[:16]
