"""Reading one paper's terms: which are kept, and by which of their names each is linked."""

from collections.abc import Sequence

from msgspec import Struct

from kg.link.forms import Name, NameReader
from kg.link.kinds import claims_name
from kg.link.spelling import written_form
from kg.records import ENTITY_TYPES, EntityType, Extraction, Paper, Term


class Usage(Struct, frozen=True, gc=False):
    """One term of one paper, with its phrase, its short name, or both."""

    paper: Paper
    term: Term
    #: One for each of the term's forms.
    names: tuple[Name, ...]
    long: Name | None
    short: Name | None
    #: Made or moved by the user's corrections.
    corrected: bool = False
    #: Made by them: the user's word needs no guard.
    stated: bool = False

    @property
    def name(self) -> Name:
        """The phrase, or else the short name."""
        name = self.long or self.short
        assert name
        return name

    @property
    def spellings(self) -> set[str]:
        """How the paper writes the names by which this is linked, case and all."""
        keys = [name.key for name in (self.long, self.short) if name]
        return {written_form(name.text) for name in self.names if name.key in keys}

    def score(self, kind: EntityType) -> float:
        """The model's probability that this is of the given type."""
        return self.term.type_scores[ENTITY_TYPES.index(kind)]

    def is_in_title(self) -> bool:
        """Whether the paper's title names it."""
        return any(end < self.paper.abstract_start for _, end in self.term.mentions[:1])

    def is_claimed(self) -> bool:
        """Whether the paper plainly gives this name to its own work."""
        mentions = self.term.mentions
        if len(self.names) > 1:
            text, own = self.paper.text, [name.text for name in (self.long, self.short) if name]
            mentions = tuple((start, end) for start, end in mentions if text[start:end] in own)
        return claims_name(self.paper, mentions)

    def is_capitalised(self) -> bool:
        """Whether the paper writes it as a name: with a capital where grammar asks for none."""
        if self.short:
            return True
        paper = self.paper
        if paper.title.startswith(f"{self.name.text}:") and " " not in self.name.text:
            return True
        offset, abstract = paper.abstract_start, paper.abstract
        inside = [
            abstract[start - offset]
            for start, _ in self.term.mentions
            if start > offset + 1 and abstract[start - offset - 2] not in ".?!"
        ]
        return bool(inside) and all(map(str.isupper, inside))


def _long_and_short(names: Sequence[Name]) -> tuple[Name | None, Name | None]:
    """The first phrase and the first short name, except that a known one goes before an unknown one."""
    long: Name | None = None
    short: Name | None = None
    for name in names:
        rival = short if name.coded else long
        if rival is None or (name.entries and not rival.entries):
            long, short = (long, name) if name.coded else (name, short)
    return long, short


def _proposed_long_and_short(names: Sequence[Name], text: str) -> tuple[Name | None, Name | None]:
    """The same for a proposed thing, whose known names are likely its kind or its rivals.

    Its short name is the one that the paper repeats most, and need not be coded: Nemesis, Safe RLHF.
    """
    words = [
        name
        for name in names
        if name.coded
        or (
            name.text[0].isupper()
            and (" " not in name.text or (name is names[-1] and f"({name.text})" in text))
        )
    ]
    short = max(words, key=lambda name: (not name.entries, text.count(name.text)), default=None)
    long = next((name for name in names if name not in words), None)
    if short and not short.coded and (short.entries or not long or " " not in long.text):
        return long or short, None
    if short and long and long.entries and not short.entries and f"({short.text}" not in text:
        return None, short
    return long, short


def _is_junk(usage: Usage) -> bool:
    """Whether a term is a phrase such as "method", and not a name that only looks like one, such as SCORE."""
    name = usage.name
    if not name.entries or name.entries[0].flag != "junk":
        return False
    return (
        name.text in name.entries[0].names
        if name.coded
        else not (usage.short and usage.term.role == "proposes")
    )


def read_usages(
    reader: NameReader, paper: Paper, extraction: Extraction, min_confidence: float
) -> list[Usage]:
    """A paper's confident terms, without those that the vocabulary calls junk."""
    long_forms = {short.removesuffix("s"): long for short, long in extraction.abbreviations}
    defined = {short: reader.meaning(long) for short, long in long_forms.items()}
    usages = []
    for term in extraction.terms:
        if term.confidence < min_confidence:
            continue
        names = tuple([reader.name(form, defined, term.type == "dataset") for form in term.forms])
        is_proposed = term.role == "proposes" and len(names) > 1
        long, short = _proposed_long_and_short(names, paper.text) if is_proposed else _long_and_short(names)
        if long is None and short and (phrase := long_forms.get(short.text.removesuffix("s"))):
            long = reader.name(phrase, {}, term.type == "dataset")
        if long and short and long.key == short.key:  # "Llama 2" is a spelling of Llama-2, no expansion
            long = None
        usage = Usage(paper, term, names, long, short)
        if not _is_junk(usage):
            usages.append(usage)
    return usages
