from collections import Counter
from graphlib import TopologicalSorter
from importlib.resources import files

from kg.link.spelling import is_coded, key_of
from kg.link.vocabulary import packaged_vocabulary, read_entries
from kg.link.wordlists import word_table
from kg.records import ENTITY_TYPES

ENTRIES = read_entries((files("kg.link") / "data" / "entities.tsv").read_text("utf-8"))


def test_every_row_has_a_type_a_flag_and_tidy_names():
    assert {entry.type for entry in ENTRIES} == set(ENTITY_TYPES)
    assert {entry.flag for entry in ENTRIES} == {"", "generic", "junk"}
    untidy = [n for entry in ENTRIES for n in entry.names if not n or n != " ".join(n.split()) or "$" in n]
    assert untidy == []


def test_ids_are_unique():
    assert [id_ for id_, count in Counter(entry.id for entry in ENTRIES).items() if count > 1] == []


def test_only_an_abbreviation_or_a_coined_name_stands_in_several_rows():
    phrases = Counter(key for entry in ENTRIES for key in {key_of(n) for n in entry.names if not is_coded(n)})
    assert [key for key, count in phrases.items() if count > 1] == []


def test_every_parent_is_an_entity_and_there_are_no_cycles():
    parents = {entry.label: entry.broader for entry in ENTRIES if entry.flag != "junk"}
    assert {parent for entry in ENTRIES for parent in entry.broader} <= parents.keys()
    TopologicalSorter(parents).prepare()


def test_the_word_lists_name_only_topics_of_the_vocabulary():
    topics = {*word_table("topics").values(), *word_table("name_parts").values()}
    assert [topic for topic in topics if not packaged_vocabulary().only(key_of(topic))] == []
