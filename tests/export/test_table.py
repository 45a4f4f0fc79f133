import csv
import re
from functools import partial

import openpyxl
import pandas
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from kg.link import papers_about

read_excel = partial(pandas.read_excel, engine="openpyxl")
READERS = pytest.mark.parametrize(("name", "read"), [("t.csv", pandas.read_csv), ("t.xlsx", read_excel)])


@READERS
def test_a_row_says_what_a_paper_proposes_uses_and_finds(exported, graph, name, read):
    table = read(exported(name))
    assert list(table["id"]) == list(graph.papers)
    first, second, third = table.to_dict("records")
    assert (first["proposes"], first["datasets"], first["metrics"]) == ("LoRA", "GLUE", "accuracy")
    assert (first["result"], first["theme"]) == ("A secret result.", "LoRA")
    assert (second["compares"], second["techniques"], second["result"]) == (
        "LoRA",
        "not stated",
        "not stated",
    )
    assert second["title"] == graph.papers[second["id"]].title
    assert "LoRA" not in third.values()  # it only mentions it


@READERS
def test_own_columns_keep_their_numbers_and_never_replace_another_column(exported, name, read):
    table = read(exported(name))
    assert list(table["rating"][:2]) == [7, -6.5]
    assert (table["keywords"][0], table["theme (own)"][0]) == ("x; y", "mine")


def test_xlsx_keeps_formulas_and_links_as_text(exported):
    cells = [cell for row in openpyxl.load_workbook(exported("t.xlsx")).active for cell in row]
    assert {"=HYPERLINK(1)", "@sum", "+1"} <= {cell.value for cell in cells}
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text('=+-@＝a1 ;,"\t\r\n', min_size=1, max_size=6))
def test_no_csv_cell_starts_a_formula_whichever_separator_the_reader_expects(exported, graph, text):
    graph.papers["c"] = replace(graph.papers["c"], title=text, fields=((text, text),))
    path = exported("t.csv")
    for separator in ",;\t":
        with path.open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
        assert not [cell for cell in cells if re.match(r"\s*[=+\-@＝]", cell) and cell != "-6.5"]


def test_text_too_long_for_excel_is_cut_with_a_warning(exported, graph, caplog):
    graph.papers["c"] = replace(graph.papers["c"], title="x" * 40_000)
    assert len(read_excel(exported("t.xlsx"))["title"][2]) == 32_767
    assert "'title'" in caplog.text


def test_chosen_papers_come_once_and_in_the_order_given(exported):
    assert list(pandas.read_csv(exported("t.csv", papers=["c", "a", "c"]))["id"]) == ["c", "a"]


def test_papers_about_an_entity_include_its_subtopics_but_no_mere_mention(graph):
    assert papers_about(graph, ["peft"]) == {"a", 'b <&> "1"'}
    assert papers_about(graph, ["glue"]) == {"a"}
