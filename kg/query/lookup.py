"""Finds what a parameter names in the graph: an entity, a paper, a column, a type or a role."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import cast

from pyoxigraph import Literal, NamedNode, Store

from kg.errors import NotFoundError, QueryError
from kg.names import name_key, singular
from kg.rdf.namespaces import term
from kg.records import ENTITY_TYPES, ROLES

#: Allows one slip in four letters. difflib's default, 0.6, offers unrelated short names.
_CLOSE_ENOUGH = 0.7
_SUGGESTIONS = 3
_PAPER_KEYS = ("dcterms:identifier", "kg:otherId", "kg:doi", "kg:arxivId", "schema:url", "dcterms:title")
_DOI_PREFIX = re.compile(r"^(?:https?://(?:dx\.)?doi\.org/|doi:\s*)", re.IGNORECASE)


def _pairs(store: Store, predicate: str, value: Literal | None = None) -> Iterator[tuple[NamedNode, str]]:
    for quad in store.quads_for_pattern(None, term(predicate), value):
        yield cast(NamedNode, quad.subject), cast(Literal, quad.object).value


def did_you_mean(wanted: str, names: Iterable[str]) -> str:
    """Names that are a slip away, or else the shortest that contain the wanted one."""
    spelling = {name.lower(): name for name in sorted(names, reverse=True)}
    lower = wanted.lower()
    close = get_close_matches(lower, spelling, _SUGGESTIONS, _CLOSE_ENOUGH)
    close = close or sorted((name for name in spelling if lower in name), key=len)[:_SUGGESTIONS]
    return f" Did you mean {' or '.join(repr(spelling[name]) for name in close)}?" if close else ""


def _may_start_with(name: str, initial: str) -> bool:
    """Rules out most names far more cheaply than making their keys would."""
    first = name[:1]
    return first.lower() == initial or not (first.isascii() and first.isalnum())


def entity_names(store: Store, name: str) -> list[Literal]:
    """The `kg:name`s that a name stands for: itself if the graph has it, else its other spellings."""
    if any(_pairs(store, "kg:name", Literal(name))):
        return [Literal(name)]
    from kg.link.spelling import key_of  # here, so that an exact name does not wait for its word lists

    known = list(_pairs(store, "kg:name"))
    initial = key_of(name)[:1]
    candidates = [(entity, text) for entity, text in known if _may_start_with(text, initial)]
    # Case tells a plural from a name that ends in S, so it is given up last: "lpips", "GANS".
    for key in (key_of, lambda text: key_of(text.lower())):
        matches = sorted((text, entity.value) for entity, text in candidates if key(text) == key(name))
        if one_name_each := {entity: text for text, entity in matches}:
            return [Literal(text) for text in sorted(set(one_name_each.values()))]
    hint = did_you_mean(name, (text for _, text in known)) or " `kg search` finds entities."
    raise NotFoundError(f"No entity is called {name!r}.{hint}")


def _identifier_form(text: str) -> str:
    return _DOI_PREFIX.sub("", text).casefold()


def paper_id(store: Store, reference: str) -> Literal:
    """The identifier of the one paper with this id, DOI, URL or title."""
    if any(_pairs(store, "dcterms:identifier", Literal(reference))):
        return Literal(reference)
    from kg.library.keys import text_key  # here, so that an exact id does not wait for the library

    for key in _PAPER_KEYS:
        form = text_key if key == "dcterms:title" else _identifier_form
        wanted = form(reference)
        papers = {paper for paper, text in _pairs(store, key) if form(text) == wanted}
        ids = (
            sorted(text for paper, text in _pairs(store, "dcterms:identifier") if paper in papers)
            if papers
            else []
        )
        if len(ids) > 1:
            raise NotFoundError(f"Several papers match {reference!r}. Give one id: {', '.join(ids[:5])}.")
        if ids:
            return Literal(ids[0])
    known = (text for key in ("dcterms:identifier", "dcterms:title") for _, text in _pairs(store, key))
    hint = did_you_mean(reference, known) or " `kg search` finds papers."
    raise NotFoundError(f"No paper has the id, DOI, URL or title {reference!r}.{hint}")


def column(store: Store, name: str) -> NamedNode:
    """The property for one of the user's columns, or for venue or year."""
    columns = {"venue": term("kg:venue"), "year": term("kg:year")}
    columns |= {text: field for field, text in _pairs(store, "kg:columnName")}
    by_key = {name_key(text): columns[text] for text in sorted(columns)}
    found = columns.get(name) or by_key.get(name_key(name.removeprefix("field:")))
    if found is None:
        hint = did_you_mean(name, columns) or f" It has: {', '.join(sorted(columns)[:20])}."
        raise NotFoundError(f"The graph has no column called {name!r}.{hint}")
    return found


def entity_type(name: str) -> NamedNode:
    """`kg:Dataset` for "datasets"."""
    word = singular(name.lower().removeprefix("kg:"))
    if word not in ENTITY_TYPES:
        raise QueryError(f"{name!r} is not a type. Choose one of: {', '.join(ENTITY_TYPES)}.")
    return term(f"kg:{word.capitalize()}")


def role(name: str) -> NamedNode:
    """`kg:uses` for "uses"; "subject" is every role but mentions."""
    word = name.lower().rpartition(":")[2]
    if word not in (*ROLES, "subject"):
        raise QueryError(f"{name!r} is not a role. Choose one of: {', '.join(ROLES)}, subject.")
    return term("dcterms:subject" if word == "subject" else f"kg:{word}")
