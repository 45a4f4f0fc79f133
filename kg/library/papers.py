"""Making one paper, with an id of its own, from the records that describe it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from kg.library.grouping import group_records
from kg.library.keys import digest, text_key, words
from kg.library.likeness import ARXIV_DOI
from kg.records import FieldValue, Paper, Record

#: Enough words to recognise a paper by, and enough hex digits that ids with the same words rarely clash.
ID_WORDS = 5
ID_WORDS_LENGTH = 48
SUFFIX_LENGTH = 6
CLASH_SUFFIX = re.compile(rf"-[0-9a-f]{{{SUFFIX_LENGTH},}}$")


class Derived(NamedTuple):
    """A paper and the records that it comes from."""

    paper: Paper
    records: tuple[Record, ...]


def derive_papers(records: Iterable[Record]) -> dict[str, Derived]:
    """The papers that these records describe, keyed and ordered by id."""
    derived = [Derived(_merged(group), tuple(group)) for group in group_records(records)]
    length = SUFFIX_LENGTH
    while clashing := {id for id, count in Counter(paper.id for paper, _ in derived).items() if count > 1}:
        # Each gets a suffix: letting one keep the id would depend on which came first.
        derived = [
            Derived(_suffixed(paper, group, length) if paper.id in clashing else paper, group)
            for paper, group in derived
        ]
        length += SUFFIX_LENGTH
    return {item.paper.id: item for item in sorted(derived, key=lambda item: item.paper.id)}


def _suffixed(paper: Paper, records: Sequence[Record], length: int) -> Paper:
    """The suffix comes from the title, so that other edits keep it, unless the id came from there too."""
    title_tells = length == SUFFIX_LENGTH and any(record.id for record in records)
    content = (
        text_key(paper.title or paper.abstract) if title_tells else min(map(msgspec.json.encode, records))
    )
    return replace(paper, id=f"{paper.id}-{digest(content)[:length]}")


def _own_id(record: Record) -> str:
    """The id that a record was given, else its identifier, else its first words and a hash."""
    if id := record.id or record.doi or record.arxiv_id or record.openreview_id:
        return id
    text = record.title or record.abstract
    start = "-".join(words(text[: 4 * ID_WORDS_LENGTH])[:ID_WORDS])[:ID_WORDS_LENGTH].rstrip("-")
    return f"{start or 'paper'}-{digest(text_key(text))[:SUFFIX_LENGTH]}"


def _rank(record: Record) -> tuple[bool, bool, bool, bool, int, bytes]:
    """Sorts first the record to trust most: titled, with an abstract, published, and the fullest."""
    said = sum(map(bool, asdict(record).values()))
    preprint = record.doi.startswith(ARXIV_DOI) or bool(record.arxiv_id and not record.doi)
    return not record.title, not record.abstract, preprint, not record.doi, -said, msgspec.json.encode(record)


def _merged(records: list[Record]) -> Paper:
    if len(records) == 1:
        [record] = records
        return Paper(**asdict(replace(record, id=_own_id(record))), title_is_made_up=not record.title)
    records = sorted(records, key=_rank)
    said = [asdict(record) for record in records]
    values = {name: next((one[name] for one in said if one[name]), blank) for name, blank in said[0].items()}
    # A given id before a made one, and a name before a row number.
    main = _own_id(min(records, key=lambda record: (not record.id, record.id.isdigit())))
    # Exports cut abstracts and author lists short, so the longest is the whole one.
    abstracts = [record.abstract for record in records if record.title and record.abstract]
    fields: dict[str, list[tuple[str, FieldValue]]] = {}
    for record in records:
        for name in {name for name, _ in record.fields} - fields.keys():
            fields[name] = [field for field in record.fields if field[0] == name]
    values |= {
        "id": main,
        "abstract": max(abstracts, key=lambda text: len(text_key(text)), default=values["abstract"]),
        "authors": max((record.authors for record in records), key=len),
        "doi": min((record.doi for record in records), key=lambda doi: (not doi, doi.startswith(ARXIV_DOI))),
        "code_urls": tuple(sorted({url for record in records for url in record.code_urls})),
        "fields": tuple(field for name in sorted(fields) for field in fields[name]),
    }
    other_ids = tuple(sorted({_own_id(record) for record in records} - {main}))
    return Paper(**values, other_ids=other_ids, title_is_made_up=not values["title"])
