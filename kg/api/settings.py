"""The settings that a graph remembers. Only the user's choices are stored; the rest follow the release."""

import logging
import os
from pathlib import Path
from typing import Final, Literal

import msgspec

from kg.errors import InputError
from kg.extract import CONFIDENCE_FLOOR
from kg.folder.layout import PathLike
from kg.records import Settings

#: Given as a setting's value, it forgets the user's choice.
DEFAULT: Final = "default"

Choices = dict[str, str | float | bool]


def checked_choices(
    base_iri: str | None,
    model: PathLike | None,
    min_confidence: float | Literal["default"] | None,
    abstracts: bool | None,
) -> Choices:
    """The settings that were given, in the form in which they are stored."""
    choices: Choices = {}
    if base_iri is not None:
        choices["base_iri"] = DEFAULT if base_iri == DEFAULT else checked_base_iri(base_iri)
    if model is not None:
        choices["model"] = DEFAULT if model == DEFAULT else os.fspath(Path(model).expanduser().resolve())
    if min_confidence == DEFAULT:
        choices["min_confidence"] = DEFAULT
    elif min_confidence is not None:
        choices["min_confidence"] = checked_confidence(min_confidence)
        if min_confidence < CONFIDENCE_FLOOR:
            message = (
                "The model keeps no term below a confidence of %s, so a lower minimum adds nothing more."
            )
            logging.getLogger("kg").warning(message, CONFIDENCE_FLOOR)
    if abstracts is not None:
        choices["abstracts"] = bool(abstracts)
    return choices


def checked_base_iri(base_iri: str) -> str:
    from kg.rdf import check_base_iri

    return check_base_iri(base_iri)


def checked_confidence(value: float) -> float:
    if not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(f"The minimum confidence must be a number from 0 to 1, not {value!r}.")
    return float(value)


def updated_choices(remembered: Choices, given: Choices) -> Choices:
    return {name: value for name, value in sorted((remembered | given).items()) if value != DEFAULT}


def settings_from(choices: Choices) -> Settings:
    return msgspec.convert(choices, Settings)


def model_of(settings: Settings) -> Path | None:
    return Path(settings.model) if settings.model else None
