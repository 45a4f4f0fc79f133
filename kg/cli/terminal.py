"""Printing users' text so that a terminal shows it and never obeys it."""

import json
import logging

import click

#: Control codes start escape sequences, and the bidirectional overrides reorder what follows them.
_UNSAFE = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_SURROGATES = range(0xD800, 0xE000)  # from file names that are not valid text; no stream can encode them
_VISIBLE = dict.fromkeys([*_UNSAFE, *_SURROGATES], "\N{REPLACEMENT CHARACTER}") | {9: " ", 10: "\n"}


def printable(text: str) -> str:
    r"""The text with every character that a terminal would act on replaced, except line breaks.

    >>> printable("red\x1b[31m")
    'red�[31m'
    """
    return text.translate(_VISIBLE)


def say(text: str = "", *, err: bool = False, bold: bool = False, dim: bool = False) -> None:
    """Print a line of text that may come from a user's files."""
    click.secho(printable(text), err=err, bold=bold or None, dim=dim or None)


def paper_line(title: str, venue: str, year: int | None, id: str) -> str:
    """A paper in a list.

    >>> paper_line("Counting Seals", "", 2021, "lee2021")
    'Counting Seals (2021)  [lee2021]'
    """
    published = " ".join(str(part) for part in (venue, year) if part)
    return f"{title}{f' ({published})' if published else ''}  [{id}]"


def say_json(value: object) -> None:
    """Print a record as one line of JSON. Being ASCII, it is safe on any terminal and loses nothing."""
    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(value)))


class WarningHandler(logging.Handler):
    """Shows what the package logs on standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        say(f"Warning: {record.getMessage()}", err=True)
