"""Which vocabulary entry a usage means, judged by that one paper alone."""

import re
from collections.abc import Sequence

from kg.link.forms import Name
from kg.link.spelling import Words, is_coded, key_of, stems_of, words_of, written_form
from kg.link.usages import Usage
from kg.link.vocabulary import Entry
from kg.records import EntityType

#: Below this score the model rules a type out. It confuses techniques, tasks and concepts freely, so
#: only datasets and metrics are ever told from the rest this way.
RULED_OUT = 0.1
#: Up to this many letters, an abbreviation has other meanings whether or not the corpus shows them.
SHORT_ABBREVIATION = 3

_DATASET_NOUN = re.compile(r" (?:data ?set|benchmark|corpus)\b")


def rules_out(usage: Usage, kind: EntityType) -> bool:
    """Whether the model is sure that a usage is another sort of thing than `kind`."""
    if kind == usage.term.type or not {kind, usage.term.type} & {"dataset", "metric"}:
        return False
    return usage.score(kind) < RULED_OUT


def same_expansion(one: Words, other: Words) -> bool:
    """Whether two phrases behind one abbreviation differ only in endings, order or small words."""
    return "".join(one) == "".join(other) or stems_of(one) == stems_of(other)


def candidates(usage: Usage) -> Sequence[Entry]:
    """The entries that a usage can mean: none for a new thing, several for an ambiguous abbreviation."""
    long, short = usage.long, usage.short
    if long and long.entries:
        entries = long.entries if " " in long.text else _by_case(usage, long)
    elif short and short.entries:
        entries = _by_case(usage, short)
        if long:
            entries = [entry for entry in entries if _expands_to(entry, long, short)]
    else:
        return ()
    if len(entries) == 1 and entries[0].type == usage.term.type and usage.term.role != "proposes":
        return entries
    return [entry for entry in entries if not _is_namesake(usage, entry)]


def _by_case(usage: Usage, name: Name) -> Sequence[Entry]:
    """Case tells mAP from MAP and CLIP from clips. Written otherwise, a name needs the type to agree."""
    entries = name.entries
    if len(entries) == 1 and name.text in entries[0].names:
        return entries if entries[0].flag != "junk" else ()
    alike = [entry for entry in entries if entry.flag != "junk" and _is_written_alike(name, entry)]
    if alike or usage.term.role == "proposes":
        return alike
    if not name.coded and len(name.key) <= SHORT_ABBREVIATION:
        return ()
    return [entry for entry in entries if entry.flag != "junk" and usage.score(entry.type) >= RULED_OUT]


def _is_written_alike(name: Name, entry: Entry) -> bool:
    spellings = [known for known in entry.names if key_of(known) == name.key]
    if name.coded:
        return written_form(name.text) in map(written_form, spellings)
    return not all(map(is_coded, spellings))


def _expands_to(entry: Entry, long: Name, short: Name) -> bool:
    """Whether a paper's own expansion of a short name allows the vocabulary's meaning of it."""
    phrases = [words_of(name) for name in entry.names if not is_coded(name) and key_of(name) != short.key]
    if not phrases:
        return len(short.key) > SHORT_ABBREVIATION
    stems = stems_of(long.words)
    # The name of one thing bears a loose expansion; a general term with one more word is a narrower term.
    slack = 1 if is_coded(entry.label) else 0
    return any(
        same_expansion(long.words, phrase)
        or (len(stems & stems_of(phrase)) > 1 and len(stems - stems_of(phrase)) <= slack)
        for phrase in phrases
    )


def _is_namesake(usage: Usage, entry: Entry) -> bool:
    """Whether the paper means something else by a known name, as with a dataset called LoRA."""
    if usage.long and usage.long.entries and " " in usage.long.text and not entry.label[0].isupper():
        return False
    if usage.term.role != "proposes":
        return usage.term.type == "dataset" and rules_out(usage, entry.type) and _is_called_dataset(usage)
    if not usage.is_capitalised():
        return False
    if rules_out(usage, entry.type):
        return True
    if usage.long and usage.short:
        # An expansion that the vocabulary cannot confirm, under a name that the paper claims.
        return not usage.long.entries and all(map(is_coded, entry.names))
    # Nobody introduces a general term by its bare abbreviation, or under a capital letter.
    return key_of(entry.label) != usage.name.key if usage.short else entry.label.islower()


def _is_called_dataset(usage: Usage) -> bool:
    text = usage.paper.text
    return any(_DATASET_NOUN.match(text, end) for _, end in usage.term.mentions)
