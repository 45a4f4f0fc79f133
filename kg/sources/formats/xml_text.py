"""XML, parsed with defusedxml and handed to the shape that its root element names."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from kg.errors import InputError
from kg.sources.limits import MAX_NESTING
from kg.sources.source import Entry, NotPapersError, Problem, Source
from kg.sources.xml_shapes import acl_anthology, atom, endnote, pubmed

_SHAPES = {root: shape for shape in (acl_anthology, atom, endnote, pubmed) for root in shape.ROOTS}


def read(source: Source) -> Iterator[Entry | Problem]:
    """The papers of an Atom feed, or of a file from the ACL Anthology, PubMed, EndNote or Mendeley."""
    root = parse(source.text)
    for number, row in enumerate(_SHAPES[root.tag].rows(root), 1):
        if error := row.get(atom.ERROR):
            yield source.broken(f"record {number}", f"arXiv answered with an error: {error}")
        else:
            yield Entry(f"record {number}", row)


def parse(text: str) -> Element:
    """The root element of a known shape, with namespaces taken off all names."""
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(text.lstrip()), events=("start", "end")):
            depth += 1 if event == "start" else -1
            element.tag = element.tag.rpartition("}")[2]
            if depth == 1 and event == "start" and element.tag not in _SHAPES:
                raise NotPapersError(
                    f"XML of the kind <{element.tag[:40]}> is no list of papers. Export RIS."
                )
            if depth > MAX_NESTING:
                raise InputError(f"is nested deeper than the limit of {MAX_NESTING} levels.")
    except DefusedXmlException:
        raise InputError("declares XML entities, which are refused. Export it again without them.") from None
    except ParseError as error:
        raise InputError(f"not valid XML ({error}). Download or export it again.") from None
    return element
