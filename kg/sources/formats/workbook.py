"""Spreadsheets (xlsx, xls, ods), read with calamine. Every visible sheet that has a header gives papers."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from kg.errors import InputError
from kg.sources.limits import MAX_CELLS, MAX_FILE_BYTES
from kg.sources.source import Entry, NotPapersError, Problem, Source
from kg.sources.tables import read_table

_CELL_WITH_CONTENT = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def read(source: Source) -> Iterator[Entry | Problem]:
    """The rows under the header of each sheet."""
    try:
        if source.data.startswith(b"PK"):
            _check_archive(source.data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        RuntimeError,
        ValueError,
    ):
        raise InputError(
            "the workbook is damaged or has a password. Save it again as .xlsx or CSV."
        ) from None
    refusals = {}
    for name, rows in sheets.items():
        try:
            yield from read_table(
                source, [(f"sheet {name}, row {n}", cells) for n, cells in enumerate(rows, 1)]
            )
        except NotPapersError as refusal:
            refusals[name] = refusal
    if refusals and len(refusals) == len(sheets):
        raise next(iter(refusals.values()))
    yield from (source.passed_over(f"sheet {name}", "lists no papers") for name in refusals if sheets[name])


def _check_archive(data: bytes) -> None:
    """calamine unpacks all it is given, and allocates the whole rectangle up to the farthest cell."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if not any(member.filename.startswith(("xl/", "content.xml")) for member in members):
            raise NotPapersError("this archive is no spreadsheet. Unpack it, or save its text as .txt.")
        if sum(member.file_size for member in members) > MAX_FILE_BYTES:
            raise InputError(f"unpacks to more than the limit of {MAX_FILE_BYTES >> 20} MB. Split it.")
        for member in members:
            if "worksheets/" in member.filename and _area(archive.read(member)) > MAX_CELLS:
                raise InputError(
                    f"a sheet spans more than the limit of {MAX_CELLS:,} cells. Delete stray ones."
                )


def _area(sheet: bytes) -> int:
    letters, height = b"", 0
    for cell in _CELL_WITH_CONTENT.finditer(sheet):
        letters = max(letters, cell[1].rjust(3, b"@"))
        height = max(height, int(cell[2]))
    return height * sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters)))
