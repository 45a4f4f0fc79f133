import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.clean import clean_record
from kg.records import Author, Record

BODY = "We count seals from the air."


def abstract(text):
    return clean_record(Record(abstract=text)).abstract


@pytest.mark.parametrize(
    "text",
    [
        f"{BODY} © 2021 Examplehouse Ltd. All rights reserved.",
        f"{BODY} Copyright © 2019 Examplehouse GmbH & Co. KGaA.",
        f"{BODY} © The Author(s) 2024.",
        f"{BODY} (C) 2015 Examplehouse B.V. All rights reserved.",
        f"{BODY} (©) RSNA, 2016.",
        f"{BODY} Crown Copyright 2012 Published by Examplehouse.",
        f"{BODY} This article is protected by copyright. All rights reserved.",
        f"{BODY} (PsycInfo Database Record (c) 2020 APA, all rights reserved)",
        f"© 2019 Examplehouse B.V. {BODY}",
        f"© 2019 IEEE.{BODY}",
        f"Abstract: {BODY}",
        f"Abstract—{BODY}",
        f"ABSTRACT {BODY}",
        f"Abstract{BODY}",
    ],
)
def test_notices_and_labels_around_an_abstract_go(text):
    assert abstract(text) == BODY


@pytest.mark.parametrize(
    "text",
    [
        "Abstract reasoning is hard.",
        "Abstract Meaning Representation parsing is hard.",
        "Copyright holders need search. We detect copyright infringement.",
        "We use the Mood© scale on adults.",
        "We give (a) code, (b) labels and (c) 2000 images.",
        "No abstract concept is learned.",
    ],
)
def test_the_same_words_inside_an_abstract_stay(text):
    assert abstract(text) == text


@pytest.mark.parametrize("text", ["[No abstract available]", "N/A", "Abstract not available.", "-", "nan"])
def test_a_placeholder_is_no_abstract(text):
    assert abstract(text) == ""


@pytest.mark.parametrize(
    "given",
    [
        {"doi": "10.5555/Ab(1)2"},
        {"doi": "doi:10.5555/AB(1)2."},
        {"doi": "https://dx.doi.org/10.5555%2Fab(1)2"},
        {"url": "https://doi.org/10.5555/ab(1)2"},
        {"id": "10.5555/ab(1)2"},
    ],
)
def test_every_spelling_of_a_doi_is_one(given):
    assert clean_record(Record(**given)).doi == "10.5555/ab(1)2"


@pytest.mark.parametrize(
    "given",
    [
        {"arxiv_id": "arXiv:2106.09685v2"},
        {"id": "2106.09685v1"},
        {"url": "http://arxiv.org/pdf/2106.09685v2.pdf"},
        {"doi": "10.48550/arXiv.2106.09685"},
        {"venue": "arXiv preprint arXiv:2106.09685"},
    ],
)
def test_every_spelling_of_an_arxiv_id_is_one(given):
    assert clean_record(Record(**given)).arxiv_id == "2106.09685"


def test_an_openreview_id_comes_from_the_link_and_keeps_its_case():
    assert clean_record(Record(url="https://openreview.net/pdf?id=aB_c-9")).openreview_id == "aB_c-9"


def test_only_links_to_code_are_code_links():
    text = (
        r"See https://example.org/video. Code is at https://example.org/src, "
        r"and at \url{https://github.com/a/b\_c}. Also github.com/d/e."
    )
    assert clean_record(Record(abstract=text)).code_urls == (
        "https://example.org/src",
        "https://github.com/a/b_c",
        "https://github.com/d/e",
    )


def test_authors_keep_their_order_and_lose_footnote_marks():
    record = Record(authors=(Author(r"Zo\"e Z*"), Author(" "), Author("Al A")))
    assert [author.name for author in clean_record(record).authors] == ["Zoë Z", "Al A"]


def test_ids_and_own_values_are_not_read_as_markup():
    record = Record(id="a--b_c_~d", fields=(("price", "$a$ *b*"), ("rating", 7)))
    assert clean_record(record) == record


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.text() | st.sampled_from(["10.1234/a%2525.", "Abstract: Abstract: N/A"]), min_size=6, max_size=6
    )
)
def test_cleaning_a_record_twice_changes_nothing(texts):
    id, title, text, doi, url, name = texts
    record = Record(
        id=id, title=title, abstract=text, doi=doi, url=url, authors=(Author(name),), fields=((name, url),)
    )
    assert clean_record(clean_record(record)) == clean_record(record)


def test_no_word_of_a_real_conference_is_lost(shared):
    for line in (shared / "corpus/iclr-2024.jsonl").read_text("utf-8").splitlines():
        text = json.loads(line)["abstract"]
        cleaned = abstract(text)
        words = re.findall(r"(?<=\s)[A-Za-z]{3,}(?=[\s,.])", text)
        assert [word for word in words if word not in cleaned] == []
