"""Cleans every part of a record."""

import re
from collections.abc import Callable

from kg.clean.boilerplate import strip_boilerplate
from kg.clean.identifiers import code_links, is_arxiv_id, normal_arxiv_id, normal_doi, normal_openreview_id
from kg.clean.text import MAX_ROUNDS, clean_text
from kg.records import Author, FieldValue, Record

_PLAIN_NAME = re.compile(r"[A-Za-z]+(?:(?:\.? |-)[A-Za-z]+)*")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_NO_TITLE = re.compile(r"\W*(?:no title(?: available)?|untitled|title not available|n/a|nan|null)\W*", re.I)


def clean_record(record: Record) -> Record:
    """The record with plain text, identifiers in one spelling, and its code links. Idempotent."""
    id, url = _verbatim(record.id), _verbatim(record.url)
    abstract = _clean_until_settled(record.abstract, strip_boilerplate)
    venue = clean_text(record.venue)
    doi = normal_doi(_verbatim(record.doi), url, id)
    arxiv_id = normal_arxiv_id(record.arxiv_id, url, doi, id, venue)
    if not arxiv_id and is_arxiv_id(id):
        arxiv_id = normal_arxiv_id(id)
    authors = (Author(_clean_name(author.name), _verbatim(author.identifier)) for author in record.authors)
    return Record(
        id=id,
        title=_clean_until_settled(record.title, _strip_placeholder_title),
        abstract=abstract,
        authors=tuple(author for author in authors if author.name),
        year=record.year,
        venue=venue,
        url=url,
        doi=doi,
        arxiv_id=arxiv_id,
        openreview_id=normal_openreview_id(record.openreview_id, url, id),
        code_urls=tuple(sorted({*map(_verbatim, record.code_urls), *code_links(abstract)} - {""})),
        fields=_clean_fields(record.fields),
    )


def _clean_until_settled(text: str, strip: Callable[[str], str]) -> str:
    text = clean_text(text)
    for _ in range(MAX_ROUNDS):
        stripped = strip(text)
        if stripped == text:
            break
        text = clean_text(stripped)
    return text


def _strip_placeholder_title(title: str) -> str:
    return "" if _NO_TITLE.fullmatch(title) else title


def _clean_name(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else _clean_until_settled(name, _strip_footnote_marks)


def _strip_footnote_marks(name: str) -> str:
    return name.rstrip("*∗†‡ ").replace(". -", ".-")  # IEEE writes "J. -P."


def _verbatim(text: str) -> str:
    """For ids, links and the user's own values, where `_`, `~` and `--` are no markup."""
    return (text if text.isprintable() else _UNPRINTABLE.sub("", " ".join(text.split()))).strip()


def _clean_fields(fields: tuple[tuple[str, FieldValue], ...]) -> tuple[tuple[str, FieldValue], ...]:
    cleaned = [(_verbatim(name), _clean_value(name, value)) for name, value in fields]
    kept = [(name, value) for name, value in cleaned if name and value != ""]
    return tuple(sorted(kept, key=lambda field: (field[0], isinstance(field[1], str), field[1])))


def _clean_value(name: str, value: FieldValue) -> FieldValue:
    if not isinstance(value, str):
        return value
    return clean_text(value) if _verbatim(name) in ("keywords", "tldr") else _verbatim(value)
