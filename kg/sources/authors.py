"""Author lists in every spelling to "Given Family", in order."""

import re
from typing import Any

from kg.records import Author
from kg.sources.values import as_text, unpack_list

_NOBODY = re.compile(
    r"\W*+(?:others|et al|anonymous(?: authors?)?|unknown|no authors?\b.*|)\W*", re.IGNORECASE
)
_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV|2nd|3rd|Ph\.?D|M\.D)\.?")
_HONORIFIC = re.compile(r"^(?:(?:Prof|Dr|Assoc|Asst|Mr|Mrs|Ms)\.(?:-Ing\.)? ?)+")
_INITIALS = re.compile(r"(?:[^\W\d_]\.? ?-?){1,4}")
_PARTICLE = re.compile(r"(?:van|von|de[nrl]?|della|d[aiou]s?|l[ae]|te[nr]|al|el|bin)\b", re.IGNORECASE)
_SCOPUS_NUMBER = re.compile(r" \(\d{6,}\)")
_AND = re.compile(r"(?:,\s|\s)(?:and|AND|&)\s")
_NAME_PREFIX = re.compile(r"(?:^|[\s'’-])(?:Mc|Mac|De|Di|Du|Le|La|Van|El|Al|Da|Fitz)$")
_ORCID = re.compile(r"(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])\b")
_OPENREVIEW_PROFILE = re.compile(r"(?:https://openreview\.net/profile\?id=)?(~[\w.'%-]+\d)")


def parse_authors(value: Any) -> tuple[Author, ...]:
    """Authors from a text, or from a list of names or of objects.

    >>> [author.name for author in parse_authors("Wilson, L.N., Gardner, J.D.")]
    ['L.N. Wilson', 'J.D. Gardner']
    """
    if isinstance(value, str):
        value = unpack_list(value.strip())
    if isinstance(value, str):
        value = _split(_SCOPUS_NUMBER.sub("", value))
    items = value if isinstance(value, list) else [value]
    if _are_family_first(items):
        items = [", ".join(_split_initials(name)) for name in items]
    authors = (
        _from_object(item) if isinstance(item, dict) else Author(_in_order(as_text(item))) for item in items
    )
    return tuple(author for author in authors if not _NOBODY.fullmatch(author.name))


def _split(text: str) -> list[str]:
    # A semicolon also ends `&uuml;`.
    names = re.split(r";(?<!uml;)(?<!acute;)(?<!&amp;)(?<!&#\d{3};)|\|", text)
    if len(names) > 1:
        return [re.sub(r"^\s*(?:and|&)\s", "", name).strip() for name in names if name.strip()]
    groups = _AND.split(text)
    # A BibTeX list has one comma in each name, and only there is "Lloyd Webber, Mary Ann" one person.
    if len(groups) > 1 and all(group.count(",") == 1 for group in groups):
        return groups
    if len(groups) == 1 and "\n" in text.strip() and all(line.count(",") <= 1 for line in text.split("\n")):
        groups = text.split("\n")
    return [name for group in groups for name in _split_at_commas(group)]


def _split_at_commas(text: str) -> list[str]:
    pieces: list[str] = []
    for piece in filter(None, (" ".join(piece.split()) for piece in text.split(","))):
        if pieces and _SUFFIX.fullmatch(piece):
            pieces[-1] += f" {piece}"
        elif not _NOBODY.fullmatch(piece):
            pieces.append(piece.removesuffix(" et al."))
    families, givens = pieces[::2], pieces[1::2]
    if len(families) == len(givens) and all(map(_is_one_person, families, givens)):
        return [f"{family}, {given}" for family, given in zip(families, givens, strict=True)]
    return pieces


def _is_one_person(family: str, given: str) -> bool:
    if _split_initials(family)[1]:
        return False
    starts_with_particle = bool(_PARTICLE.match(family)) and family[0].islower()
    return " " not in family or " " not in given or _are_initials(given) or starts_with_particle


def _are_initials(text: str) -> bool:
    return text.isupper() and bool(_INITIALS.fullmatch(text)) and ("." in text or len(text) <= 3)


def _split_initials(name: str) -> tuple[str, str]:
    """Splits "van Dijk J. H." into ("van Dijk", "J. H."). The initials may be empty."""
    words = name.split()
    suffix = [words.pop()] if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else []
    end = len(words)
    while end > 1 and _are_initials(words[end - 1]):
        end -= 1
    return " ".join(words[:end] + suffix), " ".join(words[end:])


def _are_family_first(items: list[Any]) -> bool:
    """Scopus and PubMed write "Yang Z." for everyone. One such name among others is someone's own style."""
    if not all(isinstance(item, str) and "," not in item for item in items):
        return False
    initials = [_split_initials(item)[1] for item in items]
    if len(initials) == 1:
        return "." in initials[0] or (0 < len(initials[0]) <= 2 and initials[0] != "AI")
    return sum(map(bool, initials)) * 2 > len(initials)


def _in_order(name: str) -> str:
    if "," not in name:
        return name.strip()
    pieces = [piece for piece in map(str.strip, name.split(",")) if piece]
    if len(pieces) > 2 and pieces[-1] in ("Ed", "Ed.", "Eds."):  # a role, where it is not the given name
        pieces.pop()
    suffixes = [piece for piece in pieces[2:] if _SUFFIX.fullmatch(piece)]
    if len(pieces) > 1 and _SUFFIX.fullmatch(pieces[1]) and (len(pieces) > 2 or " " in pieces[0]):
        suffixes.append(pieces[1])
    rest = [piece for piece in pieces if piece not in suffixes]
    return " ".join([*reversed(rest), *suffixes]) if len(rest) <= 2 else name.strip()


def _from_object(person: dict[str, Any]) -> Author:
    values = {re.sub(r"[-_]", "", key.lower()): as_text(value) for key, value in person.items()}

    def first_of(*keys: str) -> str:
        return next((values[key].strip() for key in keys if values.get(key)), "")

    parts = (
        first_of("given", "first", "firstname", "givenname", "forename"),
        first_of("middle", "middlename", "droppingparticle"),
        first_of("nondroppingparticle"),
        first_of("family", "last", "lastname", "familyname", "surname"),
        first_of("suffix"),
    )
    name = first_of("literal") or _in_order(first_of("name", "displayname", "fullname", "text"))
    identifier = profile_url(first_of("orcid", "identifier", "username", "id"))
    return Author(name or " ".join(filter(None, parts)), identifier)


def profile_url(text: str) -> str:
    """An ORCID or OpenReview profile as a URL. Anything else, an e-mail address above all, gives ""."""
    if match := _OPENREVIEW_PROFILE.fullmatch(text):
        return f"https://openreview.net/profile?id={match[1]}"
    match = _ORCID.search(text) if "orcid" in text.lower() or len(text) == 19 else None
    return f"https://orcid.org/{'-'.join(match.groups())}" if match else ""


def with_identifiers(authors: tuple[Author, ...], identifiers: list[str]) -> tuple[Author, ...]:
    """Adds ids that are given as "Family, Given/ORCID" (Web of Science), or one for each author."""
    if not identifiers:
        return authors
    named = {
        _in_order(name): id for name, _, id in (text.rpartition("/") for text in identifiers) if "," in name
    }
    if named or len(identifiers) != len(authors):
        identifiers = [named.get(author.name, "") for author in authors]
    return tuple(
        Author(author.name, author.identifier or profile_url(identifier.strip()))
        for author, identifier in zip(authors, identifiers, strict=True)
    )


def separate_run_together(text: str) -> str:
    """Puts back the separators that SpringerLink's CSV leaves out.

    >>> separate_run_together("Prof. Ann McKayDr. Bo Li")
    'Ann McKay; Bo Li'
    """
    if ";" in text or "," in text:
        return text
    names = [""]
    for character in text:
        name = names[-1]
        if character.isupper() and name[-1:].islower() and " " in name and not _NAME_PREFIX.search(name[-5:]):
            names.append("")
        names[-1] += character
    return "; ".join(_HONORIFIC.sub("", name) for name in names)
