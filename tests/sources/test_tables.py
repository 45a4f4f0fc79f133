import csv
import io
import zipfile

import openpyxl
import pytest

from kg.errors import InputError
from kg.sources import read_rows

ROWS = [
    ["Title", "Abstract", "Authors", "Year", "Decision", "Rating", "Keywords"],
    [
        "Naïve Seals",
        'We count, and; say "seals".\nIt works.',
        "Lee, Ann; Chen, Bo",
        2021,
        "Oral",
        6.5,
        "a; b",
    ],
    ["Whales at Sea", "Whales cost 3 €.", "Cy Ng", 2020, "Poster", 7, ""],
]


def sheet(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(content)
    return content.getvalue()


def test_a_sheet_gives_records_with_the_users_own_columns(read):
    first = read("a.csv", sheet(ROWS)).records[0]
    assert (first.title, first.abstract, first.year) == (
        "Naïve Seals",
        'We count, and; say "seals". It works.',
        2021,
    )
    assert first.fields == (("decision", "Oral"), ("keywords", "a"), ("keywords", "b"), ("rating", 6.5))


SAVED_AGAIN = {
    "semicolons.csv": sheet(ROWS, delimiter=";").replace("6.5", "6,5"),
    "tabs.txt": sheet(ROWS, delimiter="\t").encode("utf-16"),
    "pipes.dat": sheet(ROWS, delimiter="|"),
    "windows.csv": sheet(ROWS).encode("cp1252"),
    "bom.csv": sheet(ROWS, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "mac.csv": sheet(ROWS, lineterminator="\n").replace("\n", "\r"),
    "capitals.csv": sheet([[name.upper() for name in ROWS[0]], *ROWS[1:]]),
    "spaced.csv": sheet([["My papers, by title"], [], ROWS[0], [""] * 7, ROWS[1], [], ROWS[2]]),
    "joined.csv": sheet(ROWS[:2]) + "\ufeff" + sheet([ROWS[0], ROWS[2]]),
    "excel.csv": "sep=,\n" + sheet(ROWS),
    "book.xlsx": workbook(Papers=[["Export"], [], *ROWS]),
    "two-sheets.csv": workbook(One=ROWS[:2], Two=[ROWS[0], ROWS[2]]),
}


@pytest.mark.parametrize("name", SAVED_AGAIN)
def test_the_same_sheet_saved_another_way_gives_the_same_papers(name, read):
    reading = read(name, SAVED_AGAIN[name])
    assert (reading.records, reading.problems) == (read("plain.csv", sheet(ROWS)).records, [])


@pytest.mark.parametrize(
    "header",
    [
        "Article Title,Abstract,Author Full Names,Publication Year,Source Title,DOI,Cited References",
        "Title,Abstract,Author/s,Publication Year,Source Title,DOI,Citing Works",
        "Title,Abstract,Authors,PubYear,Source title,DOI,Authors Affiliations",
        "Title,Abstract Note,Author,Date,Publication Title,DOI,File Attachments",
        "TI,AB,AU,PY,SO,DI,CR",
        "titles,summaries,authors,published,journal,doi,Unnamed: 0",
    ],
)
def test_vendors_column_names_are_known_and_their_bookkeeping_is_left_out(header, read):
    (record,) = read("a.csv", f"{header}\nSeals,We count.,Ann Lee,2021-03-04,Fauna,10.5555/x,bulk").records
    assert (record.title, record.abstract, record.year, record.venue, record.doi, record.fields) == (
        "Seals", "We count.", 2021, "Fauna", "10.5555/x", (),
    )  # fmt: skip
    assert record.authors[0].name == "Ann Lee"


def test_a_chosen_column_wins_and_the_usual_one_becomes_a_field(read):
    (record,) = read(
        "a.csv", "Name,Abstract,Gist\nSeals,yes,We count.", columns={"title": "name", "abstract": "Gist"}
    ).records
    assert (record.title, record.abstract, record.fields) == ("Seals", "We count.", (("abstract", "yes"),))


def test_a_chosen_column_that_is_missing_is_named(read):
    with pytest.raises(InputError, match=r"has no column 'Gist'\. It has: Title, Abstract"):
        read("a.csv", sheet(ROWS), columns={"abstract": "Gist"})


def test_rows_with_an_open_quote_or_too_many_cells_cost_only_themselves(read):
    reading = read("a.csv", 'title,abstract\nA,"open\nB,"fine, too"\nC,one,two\n,\nD,last')
    assert reading.titles == ["B", "D"]
    assert [problem.place for problem in reading.problems] == ["line 2", "line 4"]


def test_a_reference_list_over_the_csv_modules_limit_is_read_past(read):
    assert read("a.csv", f"Title,Abstract,References\nA,B,{'x ' * 200_000}").titles == ["A"]


def test_codes_stay_text_and_numbers_become_numbers(read):
    (record,) = read("a.csv", "title,abstract,a,b,c,version,ok\nT,A,007,-3,1e-05,1.10,TRUE").records
    assert dict(record.fields) == {"a": "007", "b": -3, "c": 1e-05, "version": "1.10", "ok": True}


def test_a_sheet_without_papers_is_passed_over(read):
    reading = read("a.xlsx", workbook(Notes=[["To do"]], Papers=ROWS))
    assert (len(reading.records), [problem.place for problem in reading.problems]) == (2, ["sheet Notes"])


def test_a_cell_in_the_far_corner_is_refused_before_it_fills_the_memory(read):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", '<c r="XFD1048576"><v>1</v></c>')
    with pytest.raises(InputError, match="limit of 20,000,000 cells"):
        read("a.xlsx", content.getvalue())


def test_rows_of_a_data_frame_lose_their_missing_values():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(
        {"Title": ["A", "B", None], "year": [2021, None, 1], "tags": [["x", "y"], None, None]}
    )
    first, second, third = read_rows(row for _, row in frame.iterrows())
    assert (first.year, first.fields) == (2021, (("keywords", "x"), ("keywords", "y")))
    assert (second.year, second.fields) == (None, ())
    assert str(third) == "rows, row 3: has neither a title nor an abstract"


def test_comment_lines_in_a_table_are_passed_over_but_a_title_may_start_like_one(read):
    reading = read("a.csv", "# exported today\ntitle,abstract\nA,B\n# second search\n#MeToo in Film,C\n")
    assert reading.titles == ["A", "#MeToo in Film"]
    assert [(problem.place, problem.kind) for problem in reading.problems] == [("line 4", "passed_over")]


@pytest.mark.parametrize(
    ("separator", "cell", "value"),
    [
        (",", "1,234,567", 1234567),
        (",", "1,234.5", 1234.5),
        (",", "1,234", "1,234"),
        (";", "1.234,5", 1234.5),
    ],
)
def test_thousands_separators_are_read_unless_they_could_mark_decimals(read, separator, cell, value):
    rows = ("title", "abstract", "year", "views"), ("T", "A", '"2,020"', f'"{cell}"')
    (record,) = read("a.csv", "\n".join(map(separator.join, rows))).records
    assert (record.year, record.fields) == (2020, (("views", value),))


def test_a_stray_nul_costs_neither_the_file_nor_its_word(read):
    reading = read("a.csv", "title,abstract\nSe\0als,We count.\nWhales,We lis\0ten.\n")
    assert reading.texts == [("Seals", "We count."), ("Whales", "We listen.")]


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!", "#NAME?", "#REF!", "#VALUE!", "#NUM!", "#NULL!"])
def test_a_spreadsheets_error_cell_is_a_missing_value(read, error):
    rows = [["Title", "Abstract", "Year", "Rating"], ["Counting Seals", error, error, error]]
    for reading in (read("a.csv", sheet(rows)), read("a.xlsx", workbook(Papers=rows))):
        (record,) = reading.records
        assert (record.title, record.abstract, record.year, record.fields) == ("Counting Seals", "", None, ())
