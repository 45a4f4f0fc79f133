import io
import textwrap

import pytest
from reportlab.pdfgen.canvas import Canvas

from kg.errors import InputError

TITLE = ["Counting Seals from Above with", "Small Convolutional Networks"]
ABSTRACT = (
    "We count seals in aerial images with a small convolutional network that was trained on drawings. "
    "It misses two in a hundred, and runs on a drone for a whole day without a break. Earlier counts "
    "took a team of six a month, and they disturbed the very animals that they were meant to protect."
)
BODY = "Seals live on coasts all over the world, and nobody knows how many there are. " * 6


class Paper:
    """A PDF that is typeset line by line."""

    def __init__(self):
        self.content = io.BytesIO()
        self.canvas = Canvas(self.content, invariant=True)

    def front(self):
        self.put(72, 810, ["Published as a conference paper at ICLR 2024"], 9)
        self.put(150, 760, TITLE, 17)
        self.put(150, 705, ["Ann Lee*, Bo Chen"], 11)
        self.put(350, 705, ["Cy Ng"], 11)
        self.put(379, 709, ["a"], 7)  # a footnote mark
        self.put(150, 690, ["University of the Coast", "ann@example.org"], 10)
        return self

    def put(self, left, top, text, size=10, width=50):
        lines = textwrap.wrap(text, width) if isinstance(text, str) else text
        self.canvas.setFont("Times-Roman", size)
        for number, line in enumerate(lines):
            self.canvas.drawString(left, top - 1.2 * size * number, line)
        return top - 1.2 * size * len(lines) - 8

    def save(self):
        self.canvas.save()
        return self.content.getvalue()


def one_column(paper):
    below = paper.put(110, paper.put(270, 640, ["ABSTRACT"], 12), ABSTRACT, width=90)
    paper.put(72, paper.put(72, below, ["1 Introduction"], 12), BODY, width=110)


def two_columns(paper):
    paper.put(310, 640, BODY)
    below = paper.put(60, paper.put(150, 640, ["Abstract"], 12), ABSTRACT)
    paper.put(60, paper.put(60, below, ["1. Introduction"], 12), BODY)


def label_in_the_line(paper):
    paper.put(310, 640, BODY, 9)
    paper.put(60, paper.put(60, 640, f"Abstract—{ABSTRACT}", 9), "Index Terms—seals, drones", 9)


def into_the_next_column(paper):
    lines = textwrap.wrap(ABSTRACT, 50)
    paper.put(60, paper.put(60, 640, ["Abstract"], 12), lines[:3])
    paper.put(60, 80, ["*Equal contribution."], 8)
    paper.put(310, paper.put(310, paper.put(310, 640, lines[3:]), ["1 Introduction"], 12), BODY)


def onto_the_next_page(paper):
    lines = textwrap.wrap(ABSTRACT, 80)
    paper.put(72, paper.put(72, 120, ["Abstract"], 12), lines[:2])
    paper.put(200, 40, ["1"])
    paper.canvas.showPage()
    paper.put(72, paper.put(72, 780, lines[2:]), "Keywords: seals")


def beside_the_keywords(paper):
    paper.put(60, 640, ["A R T I C L E  I N F O", "Keywords:", "Seals", "Drones"], 8)
    paper.put(
        60, paper.put(220, paper.put(220, 640, ["A B S T R A C T"], 8), ABSTRACT, 8, 90) - 30, BODY, width=110
    )


def without_a_label(paper):
    paper.put(72, paper.put(72, 630, ABSTRACT, width=100) - 10, BODY, width=100)


@pytest.mark.parametrize(
    "layout",
    [
        one_column,
        two_columns,
        label_in_the_line,
        into_the_next_column,
        onto_the_next_page,
        beside_the_keywords,
        without_a_label,
    ],
)
def test_title_authors_and_the_whole_abstract_are_found(layout, read):
    paper = Paper().front()
    layout(paper)
    reading = read("a.pdf", paper.save())
    assert reading.texts == [(" ".join(TITLE), ABSTRACT)]
    assert (reading.names, reading.records[0].year) == ([["Ann Lee", "Bo Chen", "Cy Ng"]], 2024)


def test_the_arxiv_stamp_gives_an_id_and_is_not_the_title(read):
    paper = Paper().front()
    one_column(paper)
    paper.canvas.rotate(90)
    paper.put(300, -35, ["arXiv:2103.00001v2 [cs.LG] 1 Mar 2021"], 20)
    (record,) = read("2103.00001v2", paper.save()).records
    assert (record.title, record.abstract, record.arxiv_id) == (" ".join(TITLE), ABSTRACT, "2103.00001")


def test_a_scan_a_letter_and_a_damaged_file_are_each_refused_with_their_cause(read):
    scan, letter = Paper(), Paper()
    scan.canvas.showPage()
    letter.put(72, letter.put(72, 760, ["Your Invoice for March"], 16), BODY)
    for content, cause in (
        (scan.save(), "OCR"),
        (letter.save(), "no abstract found"),
        (b"%PDF-1.4 x", "damaged"),
    ):
        with pytest.raises(InputError, match=cause):
            read("a.pdf", content)
