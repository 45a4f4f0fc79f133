"""BibTeX and BibLaTeX, split into entries by bibtexparser. LaTeX in the values is left to cleaning."""

import logging
import re
from collections.abc import Iterator, Mapping
from typing import Any

import bibtexparser
from bibtexparser import model
from bibtexparser.middlewares.names import split_multiple_persons_names

from kg.sources.limits import MAX_TEXT_CHARACTERS
from kg.sources.source import Entry, Problem, Source

# Its warnings would repeat the problems that are reported from here.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_NO_PAPERS = {"proceedings", "mvproceedings", "periodical", "xdata", "set", "ieeetranbstctl", "control"}
_INHERITED = ("booktitle", "year", "date", "publisher")
_VERBATIM = {"url", "doi", "eprint"}
_STRUCTURE = re.compile(r'\\.|[{}"#]', re.DOTALL)
_GROUPING = re.compile(r"\$[^$]{1,300}\$|\\[A-Za-z]+ ?\{|\\[^\w{}\\]\{|\{(?=\\)|\\.|[{}]", re.DOTALL)
_ENTRY_WITHOUT_KEY = re.compile(r"^@(?!string)\w+\{(?=\s*\w+\s*=)", re.MULTILINE | re.IGNORECASE)
_SWALLOWED_FIELD = re.compile(r'(?:[}"]|^\w+)[ \t]*\n\s*\w+\s*=\s*[{"\d]')
_COMMENTED_ENTRY = re.compile(r"^[ \t]*%.*@\w+ ?\{.*$", re.MULTILINE)


def read(source: Source) -> Iterator[Entry | Problem]:
    """Every entry, also where two share a key."""
    strings: dict[str, str] = {}
    entries: list[tuple[str, model.Entry, dict[str, str]]] = []
    text = _ENTRY_WITHOUT_KEY.sub(r"\g<0>,", _COMMENTED_ENTRY.sub("", source.text))
    for outer in bibtexparser.parse_string(text, parse_stack=[]).blocks:
        place = f"line {(outer.start_line or 0) + 1}"
        block = getattr(outer, "ignore_error_block", None) or outer
        if isinstance(block, model.String):
            strings[block.key.lower()] = _evaluate(block.value, strings)
        elif isinstance(block, model.Entry) and any(_SWALLOWED_FIELD.search(f.value) for f in block.fields):
            yield source.broken(place, "a comma is missing between two fields")
        elif isinstance(block, model.Entry):
            fields = {_name(field.key): _evaluate(field.value, strings) for field in reversed(block.fields)}
            entries.append((place, block, fields))
        elif isinstance(block, model.ParsingFailedBlock):
            yield source.broken(place, "not a valid BibTeX entry; check its key, commas and braces")
    by_key = {entry.key.lower(): fields for _, entry, fields in entries}
    for place, entry, fields in entries:
        if entry.entry_type.lower() in _NO_PAPERS:
            yield source.passed_over(place, f"@{entry.entry_type} is no paper")
        else:
            yield Entry(
                place, _to_row(entry, fields, by_key.get(fields.get("crossref", "").lower() or "\n", {}))
            )


def _name(key: str) -> str:
    """A field's name, without the comment lines that bibtexparser leaves before it."""
    return key.rpartition("\n")[2].strip().lower()


def _to_row(entry: model.Entry, fields: Mapping[str, str], parent: Mapping[str, str]) -> dict[str, Any]:
    given = {name: parent[name] for name in _INHERITED if name in parent} | dict(fields)
    row: dict[str, Any] = {
        name: re.sub(r"\\url|\\(?=[_&%#~$])|[{}]", "", value)
        if name in _VERBATIM
        else _without_protection(value)
        for name, value in given.items()
        if not name.startswith("%") and name != "key"
    }
    row["author"] = [_person(name) for name in split_multiple_persons_names(given.get("author", ""))]
    if row.get("title") and (subtitle := row.pop("subtitle", "")):
        row["title"] += f": {subtitle}"
    if (
        row.get("eprint")
        and (row.get("archiveprefix") or row.get("eprinttype") or "arxiv").lower() == "arxiv"
    ):
        row["arxiv_id"] = row.pop("eprint")
    if "title" in parent:
        row.setdefault("booktitle", _without_protection(parent["title"]))
    if link := re.fullmatch(r"\\url\{(.+)\}", row.get("howpublished", "")):
        row["link"] = link[1]
        del row["howpublished"]
    return row | {"id": entry.key, "entry_type": entry.entry_type.lower()}


def _person(name: str) -> str | dict[str, str]:
    if re.fullmatch(r"\{[^{}]*\}", name):  # an organisation, whose commas turn nothing around
        return {"literal": name[1:-1]}
    if parts := re.findall(r"\b(family|given|prefix|suffix)=([^,]+)", name):  # BibLaTeX's extended form
        return {
            key.replace("prefix", "non-dropping-particle"): _without_protection(part) for key, part in parts
        }
    return _without_protection(name)


def _evaluate(expression: str, strings: Mapping[str, str]) -> str:
    """A value without its delimiters, with @string names filled in and the parts around # joined."""
    parts, start, depth, quoted = [], 0, 0, False
    for mark in _STRUCTURE.finditer(expression) if "#" in expression else ():
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            parts.append(expression[start : mark.start()].strip())
            start = mark.end()
    parts.append(expression[start:].strip())
    value = ""
    for part in parts:
        value += part[1:-1] if part[:1] + part[-1:] in ("{}", '""') else strings.get(part.lower(), part)
        if len(value) > MAX_TEXT_CHARACTERS * 10:  # @strings can double themselves; the row is refused later
            break
    return value[: MAX_TEXT_CHARACTERS * 10 + 1]


def _without_protection(value: str) -> str:
    r"""Drops the braces that only protect capitals, and keeps those that a command needs.

    >>> print(_without_protection(r"{{GAN}}s in \emph{Ko{\v s}ice}"))
    GANs in \emph{Ko{\v s}ice}
    """
    kept: list[bool] = []
    argument_may_start = -1

    def replace(mark: re.Match[str]) -> str:
        nonlocal argument_may_start
        if mark[0] == "}":
            keep = kept.pop() if kept else True
            argument_may_start = mark.end() if keep else -1
        elif mark[0].endswith("{") and mark[0] != "\\{":
            keep = mark[0] != "{" or value.startswith("\\", mark.end()) or mark.start() == argument_may_start
            kept.append(keep)
        else:
            keep = True
        return mark[0] if keep else ""

    return _GROUPING.sub(replace, value) if "{" in value else value
