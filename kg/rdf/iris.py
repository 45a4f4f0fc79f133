"""Readable IRIs that are valid and distinct whatever an id, a name or a column is called."""

import re
from functools import lru_cache
from urllib.parse import quote

from pyoxigraph import NamedNode

from kg.errors import InputError
from kg.rdf.namespaces import PREFIXES
from kg.records import Author

#: The kinds of node that sit under the base, each with a prefix of the same name.
NODE_KINDS = ("paper", "entity", "author", "theme", "evidence")

# Letters and digits of any script stay. A dot that opens a path segment could be resolved away, as
# in `a/../b`, and one that ends a name trips Turtle parsers, so those are encoded too.
_UNSAFE = re.compile(r"[^\w./:-]|(?<![^/])\.|\.\Z")
_UNSAFE_IN_URL = re.compile(r"""[\x00-\x20\x7f-\x9f"<>\\^`{|}\[\]]|%(?![0-9A-Fa-f]{2})""")


def _percent_encoded(match: re.Match[str]) -> str:
    return "%2E" if match[0] == "." else "%7E" if match[0] == "~" else quote(match[0], safe="")


@lru_cache(maxsize=2**14)  # each edge asks again for its paper and its entity
def _encode(text: str) -> str:
    """Percent-encoding is reversible, so two texts never give one IRI."""
    return _UNSAFE.sub(_percent_encoded, text)


def _is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


def url_as_iri(url: str) -> str | None:
    """A URL as browsers would send it, or None if no encoding makes it an absolute IRI.

    >>> url_as_iri("https://example.org/a b<1>"), url_as_iri("see appendix")
    ('https://example.org/a%20b%3C1%3E', None)
    """
    if _is_iri(url):
        return url
    encoded = _UNSAFE_IN_URL.sub(_percent_encoded, url)
    return encoded if "://" in encoded and _is_iri(encoded) else None


def check_base_iri(base_iri: str) -> str:
    """The base with a separator at its end. Raises InputError unless nodes can be named under it."""
    base = base_iri if base_iri.endswith(("/", "#", ":")) else base_iri + "/"
    if not _is_iri(base + "paper/x"):
        raise InputError(f"{base_iri!r} is not an absolute IRI. Give a base such as https://example.org/kg/.")
    return base


class Iris:
    """Names the nodes of one graph.

    >>> iris = Iris("https://example.org/kg/")
    >>> iris.paper("10.1000/a b"), iris.author(Author("Zoë Ng"))
    ('https://example.org/kg/paper/10.1000/a%20b', 'https://example.org/kg/author/Zoë_Ng')
    """

    def __init__(self, base_iri: str) -> None:
        self.base = check_base_iri(base_iri)

    @property
    def prefixes(self) -> dict[str, str]:
        """`paper:`, `entity:` and the others that depend on the base."""
        return {kind: f"{self.base}{kind}/" for kind in NODE_KINDS}

    def paper(self, id: str) -> str:
        return f"{self.base}paper/{_encode(id)}"

    def entity(self, id: str) -> str:
        return f"{self.base}entity/{_encode(id)}"

    def theme(self, id: str) -> str:
        return f"{self.base}theme/{_encode(id)}"

    def author(self, author: Author) -> str:
        """A person's own ORCID or OpenReview URL if the input had one; else a node for the name."""
        if "://" in author.identifier and _is_iri(author.identifier):
            return author.identifier
        name = _encode(author.name).replace("_", "%5F").replace("%20", "_")
        return f"{self.base}author/{name}" + (f"@{_encode(author.identifier)}" if author.identifier else "")

    def evidence(self, paper_id: str, entity_id: str) -> str:
        """The last colon parts the paper from the entity, so the entity's part has none."""
        return f"{self.base}evidence/{_encode(paper_id)}:{_encode(entity_id).replace(':', '%3A')}"

    @staticmethod
    def field(name: str) -> str:
        """One of the user's own columns. It does not depend on the base, so queries carry over."""
        return PREFIXES["field"] + _encode(name)
