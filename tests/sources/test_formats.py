"""One paper, as each program and service writes it."""

import json

import pytest

from kg.errors import InputError

TITLE, ABSTRACT, DOI = "Counting Seals from Above", "We count seals. It works.", "10.5555/seals"
NATIVE = {"title": TITLE, "abstract": ABSTRACT, "authors": ["Ann Lee", "Bo Chen"], "year": 2021, "doi": DOI}
PEOPLE = [{"given": "Ann", "family": "Lee"}, {"given": "Bo", "family": "Chen"}]
CSL = {
    "title": TITLE,
    "abstract": ABSTRACT,
    "author": PEOPLE,
    "issued": {"date-parts": [[2021, 3]]},
    "DOI": DOI,
}
NOTE = {
    "title": TITLE,
    "abstract": ABSTRACT,
    "authors": NATIVE["authors"],
    "venue": "Fauna 2021 oral",
    "doi": DOI,
}
EXPORTS = {
    "json-lines": json.dumps(NATIVE),
    "json-in-a-fence": f"```json\n{json.dumps(NATIVE)}\n```",
    "named-list": {"title": "My list", "papers": [NATIVE]},
    "by-id": {"p1": NATIVE},
    "pandas-columns": {name: {"0": value} for name, value in NATIVE.items()},
    "pandas-split": {"columns": list(NATIVE), "index": [0], "data": [list(NATIVE.values())]},
    "csl": [CSL],
    "crossref": {"status": "ok", "message": {"items": [CSL | {"title": [TITLE], "reference": [{}]}]}},
    "zotero-api": [{"key": "K", "data": {
        "title": TITLE, "abstractNote": ABSTRACT, "date": "March 2021", "DOI": DOI,
        "creators": [{"firstName": "Ann", "lastName": "Lee"}, {"firstName": "Bo", "lastName": "Chen"}],
    }}],
    "openreview-1": {"notes": [{"id": "n", "forum": "n", "content": NOTE}]},
    "openreview-2": {"id": "n", "forum": "n", "content": {k: {"value": v} for k, v in NOTE.items()}},
    "openalex": {"meta": {}, "results": [{
        "id": "https://openalex.org/W1", "display_name": TITLE, "publication_year": 2021,
        "doi": f"https://doi.org/{DOI}", "primary_location": None,
        "abstract_inverted_index": {"works.": [4], "We": [0], "count": [1], "seals.": [2], "It": [3]},
        "authorships": [{"author": {"display_name": name}} for name in NATIVE["authors"]],
    }]},
    "semantic-scholar": {"data": [{"citingPaper": {
        "title": TITLE, "abstract": ABSTRACT, "year": 2021, "externalIds": {"DOI": DOI},
        "authors": [{"authorId": "1", "name": name} for name in NATIVE["authors"]],
    }}]},
    "arxiv-dump": {
        "id": "2103.00001", "title": TITLE, "abstract": f"  {ABSTRACT}\n", "doi": DOI,
        "update_date": "2023-01-01", "versions": [{"created": "Mon, 1 Mar 2021 19:18:42 GMT"}],
        "authors_parsed": [["Lee", "Ann", ""], ["Chen", "Bo", "", "Seal Lab"]],
    },
    "bibtex": f"""@Article{{k, Title = {{Counting {{S}}eals from {{{{Above}}}}}}, abstract = "{ABSTRACT}",
        author = {{Lee, Ann and Bo {{Chen}} and others}}, date = {{2021-03}}, doi = {{{DOI}}}}}""",
    "bibtex-without-key": f"""@article{{\n title = {{{TITLE}}},\n % a remark\n abstract = {{{ABSTRACT}}},
        author = {{Lee, Ann and Chen, Bo}}, year = 2021, url = {{https://doi.org/{DOI}}}}}""",
    "ris": f"TY  - JOUR\rTI  - {TITLE}\rAU  - Lee, Ann\rAU  - Chen, Bo\rAB  - We count seals.\r"
    f"AB  - It works.\rPY  - 2021///\rDO  - {DOI}\rER  - \r",
    "web-of-science": "FN Web of Science\nVR 1.0\nPT J\nAU Lee, A\n   Chen, B\nAF Lee, Ann\n   Chen, Bo\n"
    f"TI Counting Seals\n   from Above\nAB {ABSTRACT}\nPY 2021\nDI {DOI}\nER\n\nEF",
    "pubmed": f"PMID- 1\nDP  - 2021 Mar\nTI  - Counting Seals\n      from Above.\nLID - S1 [pii]\n"
    f"LID - {DOI} [doi]\n"
    f"AB  - {ABSTRACT}\nFAU - Lee, Ann\nAU  - Lee A\nFAU - Chen, Bo\nAU  - Chen B\nFIR - Ng, Cy\n",
    "endnote": f"%0 Generic\n%T {TITLE}\n%A Lee, Ann\n%A Chen, Bo\n%D 2021\n%R {DOI}\n%X {ABSTRACT}\n",
    "atom": f"""<feed xmlns="http://www.w3.org/2005/Atom" xmlns:a="http://arxiv.org/schemas/atom">
        <title>Query</title>
        <entry><id>http://arxiv.org/abs/2103.00001v2</id><title>{TITLE}</title>
        <summary>{ABSTRACT}</summary>
        <updated>2023-01-01</updated><published>2021-03-01</published><a:doi>{DOI}</a:doi>
        <author><name>Ann Lee</name></author><author><name>Bo Chen</name></author></entry></feed>""",
    "acl": f"""<collection><volume><meta><year>2021</year></meta><frontmatter/><paper><doi>{DOI}</doi>
        <title>Counting <fixed-case>S</fixed-case>eals from Above</title><abstract>{ABSTRACT}</abstract>
        <author><first>Ann</first><last>Lee</last></author><author><first>Bo</first><last>Chen</last></author>
        </paper></volume></collection>""",
    "pubmed-xml": f"""<?xml version="1.0"?><!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd"><PubmedArticleSet>
        <PubmedArticle><MedlineCitation><PMID>1</PMID><Article><PubDate><Year>2021</Year></PubDate>
        <ArticleTitle>{TITLE}.</ArticleTitle><ELocationID EIdType="doi">{DOI}</ELocationID><Abstract>
        <AbstractText>We count <i>seals</i>.</AbstractText><AbstractText>It works.</AbstractText></Abstract>
        <AuthorList><Author><LastName>Lee</LastName><ForeName>Ann</ForeName></Author>
        <Author><LastName>Chen</LastName><ForeName>Bo</ForeName></Author></AuthorList>
        </Article></MedlineCitation></PubmedArticle></PubmedArticleSet>""",
    "endnote-xml": f"""<xml><records><record><titles><title><style>{TITLE}</style></title></titles>
        <contributors><authors><author>Lee, Ann</author><author>Chen, Bo</author></authors></contributors>
        <dates><year>2021</year></dates><abstract>{ABSTRACT}</abstract>
        <electronic-resource-num>{DOI}</electronic-resource-num></record></records></xml>""",
    "labelled-text": f"Title: {TITLE}\nAuthors: Ann Lee, Bo Chen\nYear: 2021\n"
    f"DOI: {DOI}\nAbstract: {ABSTRACT}",
}  # fmt: skip


@pytest.mark.parametrize("name", ["export.txt", "export.ris"])
@pytest.mark.parametrize("program", EXPORTS)
def test_content_decides_the_format_and_every_part_is_read(program, name, read):
    reading = read(name, EXPORTS[program])
    (record,) = reading.records
    assert (record.title, record.abstract, record.year, record.doi) == (TITLE, ABSTRACT, 2021, DOI)
    assert (reading.names, reading.problems) == ([["Ann Lee", "Bo Chen"]], [])


def test_own_json_values_keep_their_types_and_lists_repeat(read):
    (record,) = read(
        "a.jsonl", '{"title": "T", "ratings": [6, 8.5], "meta": {"best": true}, "x": NaN}'
    ).records
    assert record.fields == (("meta_best", True), ("ratings", 6), ("ratings", 8.5))


def test_an_openreview_note_gives_venue_decision_and_profiles(read):
    note = {"id": "n", "forum": "n", "content": NOTE | {"authorids": ["~Ann_Lee1", "bo@example.org"]}}
    (record,) = read("a.json", note).records
    assert (record.venue, record.openreview_id, record.fields) == ("Fauna", "n", (("decision", "oral"),))
    assert [author.identifier for author in record.authors] == [
        "https://openreview.net/profile?id=~Ann_Lee1",
        "",
    ]


def test_broken_json_lines_are_reported_by_line(read):
    reading = read("a.jsonl", '{"title": "A"}\n{"title": "cut\n\n{"year": 2020}\n42\n{"title": "B"}\n')
    assert reading.titles == ["A", "B"]
    assert [problem.place for problem in reading.problems] == ["line 2", "line 4", "line 5"]


def test_a_broken_element_of_a_json_list_costs_only_itself(read):
    text = json.dumps([CSL | {"title": title} for title in "ABC"], indent=2).replace('"B"', "B")
    reading = read("a.json", text)
    assert (reading.titles, len(reading.problems)) == (["A", "C"], 1)


def test_a_value_of_the_wrong_type_is_a_broken_record(read):
    reading = read("a.json", [NATIVE, {"title": "T", "abstract_inverted_index": [1]}])
    assert "looks like an OpenAlex work" in reading.problems[0].message


def test_broken_bibtex_entries_are_reported_by_line(read):
    reading = read(
        "a.bib", "@misc{a, title={Open {brace},\n}\n@misc{b, title={B}}\n@misc{c, title={C}\n year={2020}}\n"
        "% @misc{d, title={Commented out}}\n"
    )  # fmt: skip
    assert (reading.titles, [problem.place for problem in reading.problems]) == (["B"], ["line 1", "line 4"])


def test_bibtex_strings_that_double_themselves_are_refused(read):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    reading = read("a.bib", f'@string{{s0 = "ha"}}\n{strings}@misc{{a, title=s60}}\n@misc{{b, title={{B}}}}')
    assert (reading.titles, "limit" in reading.problems[0].message) == (["B"], True)


def test_ris_records_without_an_end_are_kept_with_a_warning(read, caplog):
    assert read("a.ris", "TY  - JOUR\nTI  - A\nTY  - JOUR\nTI  - B").titles == ["A", "B"]
    assert "line 3: the last record has no ER line" in caplog.text


def test_a_ris_tag_can_be_chosen_as_the_abstract(read):
    assert read("a.ris", "TY  - JOUR\nTI  - A\nN1  - Gist\nER  -", columns={"abstract": "N1"}).texts == [
        ("A", "Gist")
    ]


def test_a_pubmed_orcid_belongs_to_the_name_before_it(read):
    text = "PMID- 1\nTI  - T\nFAU - Lee, Ann\nFAU - Chen, Bo\nAUID- ORCID: 0000-0002-1825-0097\n"
    authors = read("a.nbib", text).records[0].authors
    assert [author.identifier for author in authors] == ["", "https://orcid.org/0000-0002-1825-0097"]


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<!DOCTYPE feed [<!ENTITY a "ha">]><feed>&a;</feed>', "declares XML entities"),
        ("<feed>" + "<a>" * 100, "nested deeper than the limit"),
        ("<feed><entry>", "not valid XML .*line 1"),
        (
            "<feed><entry><id>http://arxiv.org/api/errors#x</id><summary>bad id</summary></entry></feed>",
            "bad id",
        ),
    ],
)
def test_xml_that_cannot_be_used_is_refused_with_its_cause(xml, cause, read):
    with pytest.raises(InputError, match=cause):
        read("a.xml", xml)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '# saved today\n{"title": "Seals"}\n// the second\n{"title": "Whales"}\n'),
        ("a.bib", "% @misc{x, title={Old}}\n@misc{a,\n% checked\ntitle={Seals}}\n@misc{b, title={Whales}}"),
    ],
)
def test_comment_lines_are_no_records_and_hide_none(read, name, content):
    reading = read(name, content)
    assert (reading.titles, reading.problems) == (["Seals", "Whales"], [])
