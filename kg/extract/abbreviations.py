"""The `kg_abbreviations` component, after Schwartz and Hearst (2003), "A simple algorithm for
identifying abbreviation definitions in biomedical text". Initials are tried before inner letters."""

import re
from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Doc

from kg.records import Span

Doc.set_extension("kg_abbreviations", default=(), force=True)

_BRACKETED = re.compile(r"(?<=[\w”\"']) ?\(([^()\n]{2,120})\)")
_SHORT = re.compile(r"(?=.*[A-Z])[^\W_][\w+&/.-]{1,15}(?: [A-Z0-9][\w-]{0,9})?")
_CLAUSE_BREAK = re.compile(r"[.;:!?] |[()\n]")
_PART = re.compile(r"[^\W_]+")
_SMALL_WORDS = frozenset(["a", "an", "and", "for", "from", "in", "of", "on", "the", "to", "via", "with"])


def _letters(short: str) -> str:
    plural = short.endswith("s") and short[-2].isupper()
    return "".join(filter(str.isalnum, short[:-1] if plural else short)).lower()


def _by_initials(letters: str, phrase: str) -> int | None:
    left = len(letters)
    for word in reversed(list(_PART.finditer(phrase))):
        if word[0][0].lower() == letters[left - 1]:
            left -= 1
            if not left:
                return word.start()
        elif word[0].lower() not in _SMALL_WORDS:
            break
    return None


def _by_inner_letters(letters: str, phrase: str) -> int | None:
    at = len(phrase)
    for number in reversed(range(len(letters))):
        at -= 1
        while at >= 0 and (
            phrase[at].lower() != letters[number] or (not number and at and phrase[at - 1].isalnum())
        ):
            at -= 1
        if at < 0:
            return None
    return at


def _long_form_start(short: str, phrase: str) -> int | None:
    """Where the end of `phrase` that `short` abbreviates begins."""
    letters = _letters(short)
    if len(letters) < 2:
        return None
    start = _by_initials(letters, phrase)
    if start is None:
        start = _by_inner_letters(letters, phrase)
    if start is None:
        return None
    words = phrase[start:].split()
    too_long = len(words) > min(len(letters) + 5, 2 * len(letters))
    return None if too_long or short in words or len(phrase) - start <= len(short) else start


def _definitions(text: str) -> Iterator[tuple[Span, Span]]:
    """The places of each short form and its long form, whichever of them stands in brackets."""
    for match in _BRACKETED.finditer(text):
        before = _CLAUSE_BREAK.split(text[max(0, match.start() - 200) : match.start()])[-1]
        origin = match.start() - len(before)
        before = before.rstrip("”\"'")
        end = origin + len(before)
        inner = re.split(r"[,;] ", match[1])[0]
        name = before.rpartition(" ")[2]
        if _SHORT.fullmatch(inner) and (start := _long_form_start(inner, before)) is not None:
            yield (match.start(1), match.start(1) + len(inner)), (origin + start, end)
        elif _SHORT.fullmatch(name) and not name.istitle() and _long_form_start(name, match[1]) == 0:
            yield (end - len(name), end), match.span(1)


def abbreviations_in(text: str) -> tuple[tuple[str, str], ...]:
    """
    >>> abbreviations_in("Large language models (LLMs) use LoRA (low-rank adaptation).")
    (('LLMs', 'Large language models'), ('LoRA', 'low-rank adaptation'))
    """
    return tuple(
        dict.fromkeys((text[slice(*short)], text[slice(*long)]) for short, long in _definitions(text))
    )


@Language.component("kg_abbreviations", assigns=["doc._.kg_abbreviations"])
def mark_abbreviations(doc: Doc) -> Doc:
    """Sets `doc._.kg_abbreviations` to the (short form, long form) pairs that the text defines."""
    doc._.kg_abbreviations = abbreviations_in(doc.text)
    return doc
