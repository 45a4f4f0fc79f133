"""Queries that describe themselves: the packaged `.rq` files, and any that follow their form.

# One line that says what the query answers.
#
# More lines, if needed.
#
# @param topic (entity) What the user has to give.
# @option role (role) What has a sensible default.
SELECT … { VALUES ?topic { "an example" } VALUES ?role { dcterms:subject } … }
"""

import re
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from kg.errors import QueryError
from kg.query.tokens import declared_prefixes, tokenize
from kg.rdf.namespaces import PREFIXES

QUERIES_FOLDER = Path(__file__).with_name("queries")
_DECLARATION = re.compile(r"@(param|option) (\w+) \(([\w|]+)\) *(.*)")
_NAME = re.compile(r"[\w-]+")


class Parameter(NamedTuple):
    name: str
    #: How a value is looked up: entity, paper, type, role, column, integer, text, or choices as a|b.
    kind: str
    description: str
    #: The value in the query is only an example, so using it is worth a remark.
    required: bool


class Query(NamedTuple):
    """A query's text with what its header comments say about it."""

    text: str
    name: str = ""
    description: str = ""
    parameters: tuple[Parameter, ...] = ()

    @property
    def standalone(self) -> str:
        """The text with the prefixes that it uses declared below its header, so any engine runs it."""
        tokens = tokenize(self.text)
        used = {token.text.partition(":")[0] for token in tokens if token.kind == "name"}
        missing = sorted(used & PREFIXES.keys() - declared_prefixes(tokens).keys())
        declarations = "".join(f"PREFIX {prefix}: <{PREFIXES[prefix]}>\n" for prefix in missing)
        start = tokens[0].start if tokens else 0
        return self.text[:start] + declarations + self.text[start:]


def _with_header(text: str, name: str = "") -> Query:
    comments = [line[1:].strip() for line in takewhile(lambda line: line[:1] == "#", text.splitlines())]
    declared = filter(None, map(_DECLARATION.fullmatch, comments))
    parameters = tuple(Parameter(m[2], m[3], m[4], m[1] == "param") for m in declared)
    return Query(text, name, comments[0] if comments else "", parameters)


def _read_file(path: Path) -> Query:
    try:
        return _with_header(path.read_text("utf-8-sig"), path.stem)
    except UnicodeDecodeError as error:
        raise QueryError(f"{path} is not UTF-8 text. Save the query as UTF-8.") from error
    except OSError as error:
        raise QueryError(f"Cannot read the query {path}: {error.strerror}.") from error


def packaged_queries() -> dict[str, Query]:
    """Every packaged query, by name."""
    return {path.stem: _read_file(path) for path in sorted(QUERIES_FOLDER.glob("*.rq"))}


def read_query(query: str | Path) -> Query:
    """SPARQL text, the path of a `.rq` or `.sparql` file, or the name of a packaged query."""
    if isinstance(query, Path):
        return _read_file(query)
    if query.endswith((".rq", ".sparql")) and not {"{", "\n"} & set(query):
        packaged = packaged_queries().get(query.removesuffix(".rq"))
        return packaged if packaged and not Path(query).exists() else _read_file(Path(query))
    if not _NAME.fullmatch(query):
        return _with_header(query)
    queries, name = packaged_queries(), query.lower().replace("_", "-")
    if name in queries:
        return queries[name]
    close = [other for other in queries if name in other] or get_close_matches(name, queries)
    hint = f" Did you mean {' or '.join(close[:3])}?" if close else ""
    raise QueryError(f"No packaged query is called {query!r}.{hint} `kg query --list` names them all.")
