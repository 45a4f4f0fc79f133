"""The paper table as CSV and xlsx, in which no cell can become a formula."""

import csv
import logging
import re
from datetime import datetime
from io import BytesIO
from pathlib import Path

from kg.export.formats import Source
from kg.export.table import NOT_STATED, paper_table
from kg.records import FieldValue

#: What spreadsheets take for the start of a formula, also in full width and after white space. Where the
#: list separator is a semicolon, they split a comma-separated line there, so a cell may start after one too.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"\x00-\x1f]*[=+\-@＝＋－＠])""")
#: Excel's limit for the text of one cell.
MAX_CELL = 32_767
#: Column widths in characters.
NARROWEST, WIDEST = 9, 48
#: A workbook must carry a date; a fixed one keeps its bytes the same from run to run.
CREATED = datetime(2000, 1, 1)


def write_csv(source: Source, path: Path) -> None:
    table = paper_table(source)
    # Without the byte order mark, Excel reads the file in the system's legacy encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        rows = [table, *zip(*table.values(), strict=True)]
        csv.writer(file).writerows(map(_inert, row) for row in rows)


def write_xlsx(source: Source, path: Path) -> None:
    from xlsxwriter import Workbook

    table, content = paper_table(source), BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": CREATED})
        sheet = book.add_worksheet("Papers")
        heading = book.add_format({"bold": True, "bottom": 1})
        body = book.add_format({"text_wrap": True, "valign": "top"})
        faint = book.add_format({"valign": "top", "italic": True, "font_color": "#767676"})
        for column, (name, cells) in enumerate(table.items()):
            longest = max(len(str(cell)) for cell in [name, *cells])
            sheet.set_column(column, column, min(max(longest + 3, NARROWEST), WIDEST))
            sheet.write_string(0, column, name, heading)
            for row, cell in enumerate(cells, start=1):
                if isinstance(cell, str):  # `write` would look for formulas and links in it
                    sheet.write_string(row, column, cell, faint if cell == NOT_STATED else body)
                else:
                    sheet.write(row, column, cell, body)
            if longest > MAX_CELL:
                message = "Column %r has text that was cut to Excel's %d characters. CSV keeps all of it."
                logging.getLogger("kg").warning(message, name, MAX_CELL)
        sheet.freeze_panes(1, 2)
        sheet.autofilter(0, 0, len(source.papers), len(table) - 1)
    path.write_bytes(content.getvalue())


def _inert(cell: FieldValue | None) -> FieldValue | None:
    """Text that looks like a formula, behind an apostrophe.

    >>> _inert("=1+1"), _inert("a;@b"), _inert("a - b"), _inert(-1)
    ("'=1+1", "a;'@b", 'a - b', -1)
    """
    return _FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell
