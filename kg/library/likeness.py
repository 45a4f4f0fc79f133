"""What speaks for and against two records being one paper."""

from functools import cached_property

from kg.library.keys import is_generic, text_key, words
from kg.records import Record

#: A preprint and its proceedings usually lie a year apart, and a journal's version up to three.
YEARS_APART = 1
YEARS_APART_WITH_SHARED_AUTHORS = 3
#: The share of the shorter abstract's longer words that the other must have to be a version of it.
#: Revisions and snippets keep most of their words; different papers of one conference share far fewer.
SIMILAR_ABSTRACTS = 0.5
#: Shorter words are mostly grammar.
TELLING_WORD_LENGTH = 4
#: arXiv gives every preprint a DOI, so this one says nothing against the publisher's.
ARXIV_DOI = "10.48550/"
_NOT_NAMES = {"anonymous", "author", "authors", "al", "others", "jr", "unknown"}


class Traits:
    """A record as it is compared with others."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.title = text_key(record.title)
        self.abstract = text_key(record.abstract)
        doi_kind = "arxiv doi" if record.doi.startswith(ARXIV_DOI) else "doi"
        known = {doi_kind: record.doi, "arxiv": record.arxiv_id, "openreview": record.openreview_id}
        self.identifiers = {kind: value for kind, value in known.items() if value}

    @cached_property
    def has_telling_title(self) -> bool:
        return not is_generic(self.record.title)

    @cached_property
    def surnames(self) -> frozenset[str]:
        """Each name's last word, passing over initials, which some databases put last."""
        names = (words(" ".join(_without_initials(author.name))) for author in self.record.authors)
        return frozenset(name[-1] for name in names if name) - _NOT_NAMES

    @cached_property
    def telling_words(self) -> frozenset[str]:
        return frozenset(word for word in words(self.record.abstract) if len(word) >= TELLING_WORD_LENGTH)


def _without_initials(name: str) -> list[str]:
    parts = name.split()
    return [part for part in parts if not (part.isupper() and len(part.replace(".", "")) <= 2)] or parts


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)


def _abstracts_alike(one: Traits, other: Traits) -> bool:
    if one.abstract == other.abstract:
        return bool(one.abstract)
    shorter = min(len(one.telling_words), len(other.telling_words))
    return shorter > 0 and len(one.telling_words & other.telling_words) >= SIMILAR_ABSTRACTS * shorter


def identifiers_differ(one: Traits, other: Traits) -> bool:
    return any(_differ(value, other.identifiers.get(kind)) for kind, value in one.identifiers.items())


def contradict(one: Traits, other: Traits) -> bool:
    """Whether anything speaks against two records of the same title being one paper."""
    if identifiers_differ(one, other):
        return True
    if one.abstract and one.abstract == other.abstract:
        return False
    share_authors = bool(one.surnames & other.surnames)
    if one.surnames and other.surnames and not share_authors:
        return True
    if _abstracts_alike(one, other):
        return False
    years = abs(one.record.year - other.record.year) if one.record.year and other.record.year else 0
    if one.abstract and other.abstract:  # a rewritten abstract, or the next of a yearly series
        return not share_authors or years > 0
    return years > (YEARS_APART_WITH_SHARED_AUTHORS if share_authors else YEARS_APART)


def abstract_is_not_enough(one: Traits, other: Traits) -> bool:
    """Whether two records of the same abstract are told apart by their titles or, lacking those, ids."""
    if one.title or other.title:
        return _differ(one.title, other.title) or identifiers_differ(one, other)
    return _differ(one.record.id, other.record.id) or identifiers_differ(one, other)


def are_versions(one: Traits, other: Traits) -> bool:
    """Whether two records of the same id are one record at two times, and not a reused row number or key."""
    if one.record.doi and one.record.doi == other.record.doi:
        return True
    if one.abstract and one.abstract == other.abstract:
        return not (_differ(one.title, other.title) and identifiers_differ(one, other))
    if not one.title or one.title != other.title:
        return False
    if not one.has_telling_title:
        apart = _differ(one.record.year, other.record.year) or _differ(one.record.venue, other.record.venue)
        return not (apart or contradict(one, other))
    # An edit changes the abstract, or the DOI, or the authors; another paper differs in more than that.
    other_authors = bool(one.surnames and other.surnames and not one.surnames & other.surnames)
    other_abstract = bool(one.abstract and other.abstract) and not _abstracts_alike(one, other)
    return other_authors + other_abstract + identifiers_differ(one, other) < 2
