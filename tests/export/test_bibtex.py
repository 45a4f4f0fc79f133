import bibtexparser
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pybtex.database import parse_string

from kg.clean import clean_record
from kg.export import to_bibtex
from kg.records import Author, Paper
from kg.sources import read_papers


def test_entries_load_back_with_their_kind_key_and_people(exported):
    entries = parse_string(exported("r.bib").read_text("utf-8"), "bibtex").entries
    assert {key: entry.type for key, entry in entries.items()} == {
        "emile2022lora": "inproceedings", "emile2023uni": "misc", "hyperlink": "article",
    }  # fmt: skip
    first = entries["emile2022lora"]
    assert [str(person) for person in first.persons["author"]] == [
        "Émile, Ada",
        "{Research and Development Team}",
    ]
    assert first.fields["title"] == "{LoRA} for Everyone"
    assert first.fields["url"] == "https://example.org/a_b?c=1%20d#e"


def test_nothing_that_tex_would_obey_is_left_bare():
    text = to_bibtex([Paper(id="a", title=r"50% of $x_1 & #2 \input a}~^")])
    escaped = (
        r"50\% of \$x\_1 \& \#2 {\textbackslash}input a{\textbraceright}{\textasciitilde}{\textasciicircum}"
    )
    assert f"title = {{{escaped}}}," in text


def test_a_graph_can_be_built_from_the_export(tmp_path):
    paper = Paper(id="a", title="Q&A with 8% of GPT_4", authors=(Author("Zoë Li"),), year=2024, venue="ICLR")
    (tmp_path / "r.bib").write_text(to_bibtex([paper]), "utf-8")
    (record,) = map(clean_record, read_papers([tmp_path / "r.bib"]))
    assert (record.title, record.authors, record.year, record.venue) == (
        paper.title,
        paper.authors,
        2024,
        "ICLR",
    )


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([*'{}\\"%@,#=~\n\x1b éaB', " and ", "@misc{", "@a("]), max_size=8).map("".join)
)
def test_any_text_gives_entries_that_two_readers_accept(text):
    paper = Paper(
        id="a", title=f"t{text}", abstract=text, authors=(Author(f"n{text}"),), venue=text, url=text
    )
    written = to_bibtex([paper, paper], abstracts=True)
    library = bibtexparser.parse_string(written)
    assert (len(library.entries), library.failed_blocks) == (2, [])
    assert [len(entry.persons["author"]) for entry in parse_string(written, "bibtex").entries.values()] == [
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("venue", "fields", "kind", "venue_field"),
    [
        ("PLoS ONE", {"item_type": "journalArticle"}, "article", "journal"),
        ("PLoS ONE", {"type": "JOUR"}, "article", "journal"),
        ("PLoS ONE", {"type": "article-journal"}, "article", "journal"),
        (
            "Peer Review Days",
            {"entry_type": "article", "type": "Conference paper"},
            "inproceedings",
            "booktitle",
        ),
        ("ICLR", {"type": "Poster"}, "inproceedings", "booktitle"),
        ("arXiv preprint", {"entry_type": "article"}, "misc", "howpublished"),
    ],
)
def test_the_type_that_a_source_gave_outranks_the_sound_of_the_venue(venue, fields, kind, venue_field):
    paper = Paper(id="a", title="Seals", venue=venue, fields=tuple(fields.items()))
    (entry,) = bibtexparser.parse_string(to_bibtex([paper])).entries
    assert (entry.entry_type, entry[venue_field]) == (kind, venue)
