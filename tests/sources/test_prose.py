"""Plain text and Markdown, in the layouts that people type."""

import textwrap

import pytest

T1, T2 = "Counting Seals from Above", "A survey of whale song models"
A1 = (
    "We count seals in aerial images with a small Convolutional Network that was trained on drawings. "
    "It misses two in a hundred, and runs on a drone for a whole day without a break."
)
A2 = (
    "Whale song is hard to model because recordings are scarce and noisy. We compare nine models on "
    "three oceans and find that the simplest of them does best in nearly every case."
)
W1, W2 = textwrap.fill(A1, 72), textwrap.fill(A2, 72)
TITLED = {
    "title-above.txt": f"{T1}\n{A1}\n\n{T2}\n{A2}",
    "wrapped.txt": f"{T1}\n{W1}\n\n{T2}\n{W2}",
    "title-apart.txt": f"{T1}\n\n{A1}\n\n\n{T2}\n\n{A2}",
    "no-blank-lines.txt": f"{T1}\n{A1}\n{T2}\n{A2}",
    "numbered.txt": f"Reading list\n\n1. {T1}\n{A1}\n\n2. {T2}\n{A2}",
    "labelled.txt": f"Title: {T1}\nAbstract: {W1}\nTitle: {T2}\nAbstract:\n{W2}",
    "label-apart.txt": f"{T1}\n\nAnn Lee, Bo Chen\n\nAbstract\n\n{A1}\n\n{T2}\n\nABSTRACT\n{A2}",
    "bylines.txt": f"{T1}\nAnn Lee and Bo Chen\nICLR 2021\n{A1}\n\n{T2}\nCy Ng\nhttps://example.org/2\n{A2}",
    "rules.txt": f"{T1}\n=====\n{A1}\n-----\n{T2}\n=====\n{A2}",
    "headings.md": "# Sea life\n\nSome things that I mean to read this week, if time allows.\n\n"
    f"## {T1}\n\n{A1}\n\n## {T2}\n{W2}",
    "topics.md": f"# Seals\n## 1. {T1}\n{A1}\n# Whales\n## 2. [{T2}](https://example.org/2)\n> {A2}",
    "sections.md": f"# {T1}\n## Abstract\n{A1}\n## Our Idea\nSkip this.\n"
    f"# {T2}\n## Abstract\n{A2}\n## Summary\nNo.",
    "labels.md": f"### {T1}\n- **Authors:** Ann Lee\n- **Year**: 2021\n\n**Abstract:** {A1}\n\n"
    f"---\n### {T2}\n{A2}\n---",
    "bold.md": f"# Sea life\n\n**{T1}**\n{A1}\n\n**{T2}**\n\n{A2}",
    "list.md": f"- **{T1}** — {A1}\n- [{T2}](https://example.org/2): {A2}",
    "table.md": f"# Sea life\n\n| Title | Abstract |\n|---|---|\n| {T1} | {A1} |\n| [{T2}](u) | {A2} |",
    "citation.md": f"# {T1}\n{A1}\n```\n@misc{{a, title={{No}}}}\n```\n# {T2}\n{A2}",
    "markdown.txt": f"## {T1}\n{A1}\n\n## {T2}\n{A2}",
}
UNTITLED = {
    "plain.txt": f"{A1}\n\n{A2}\n",
    "wrapped.txt": f"{W1}\n \n{W2}",
    "one-a-line.txt": f"{A1}\n{A2}",
    "numbered.txt": f"[1] {A1}\n\n[2] {A2}",
    "counted.txt": f"Paper 1\n{A1}\n\nPaper 2\n{A2}",
    "labelled.txt": f"Abstract: {A1}\nAbstract: {A2}",
    "heading.txt": f"ICLR 2024 Papers\n{A1}\n\n{A2}",
    "heading.md": f"# Abstracts\n\n{A1}\n\n{A2}",
    "bullets.md": f"* {A1}\n* {A2}",
}


@pytest.mark.parametrize("name", TITLED)
def test_titles_are_told_from_abstracts(name, read):
    assert read(name, TITLED[name]).texts == [(T1, A1), (T2, A2)]


@pytest.mark.parametrize("name", UNTITLED)
def test_abstracts_without_titles_stay_whole_and_untitled(name, read):
    assert read(name, UNTITLED[name]).texts == [("", A1), ("", A2)]


def test_each_heading_gives_venue_and_year_to_the_papers_under_it(read):
    records = read("a.txt", f"ICLR 2024 Papers\n\n{A1}\n\nAccepted papers at NeurIPS 2023\n\n{A2}").records
    assert [(record.venue, record.year) for record in records] == [("ICLR", 2024), ("NeurIPS", 2023)]


def test_lines_under_a_title_give_authors_venue_and_link(read):
    reading = read("a.txt", TITLED["bylines.txt"])
    assert reading.names == [["Ann Lee", "Bo Chen"], ["Cy Ng"]]
    assert (reading.records[0].venue, reading.records[1].url) == ("ICLR", "https://example.org/2")


def test_paragraphs_under_one_title_are_one_abstract(read):
    assert read("a.txt", f"{T1}\n\n{A1}\n\n{A2}").texts == [(T1, f"{A1} {A2}")]


def test_a_first_line_over_several_whole_abstracts_is_no_title(read):
    assert read("a.txt", f"Things from the sea\n\n{A1 * 4}\n\n{A2 * 4}").titles == ["", ""]


@pytest.mark.parametrize("heading", ["", f"# {T1}\n"])
def test_front_matter_describes_the_paper(heading, read):
    front = f'---\ntitle: "{T1}"\nauthors:\n  - Ann Lee\n  - Bo Chen\n'
    front += "date: 2021-03-04\ntags: [a, b]\nlayout: post\n---\n"
    reading = read("a.md", f"{front}{heading}\n{A1}")
    assert (reading.texts, reading.names, reading.records[0].year) == (
        [(T1, A1)],
        [["Ann Lee", "Bo Chen"]],
        2021,
    )


def test_a_stray_remark_is_passed_over_with_its_line(read):
    reading = read("a.txt", f"{A1}\n\nMore to come.\n\n{A2}")
    assert (len(reading.records), [problem.place for problem in reading.problems]) == (2, ["line 3"])


def test_an_abstract_in_front_matter_keeps_its_later_paragraphs(read):
    reading = read("a.md", "---\ntitle: Counting Seals\nabstract: |\n  We count.\n\n  It works.\n---\n")
    assert reading.texts == [("Counting Seals", "We count. It works.")]
