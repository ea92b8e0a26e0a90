"""Roster tables in `.xlsx` and `.ods` workbooks."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from passado.errors import BadFile
from passado.importers.imported import Imported, check_figure_count, one_line
from passado.importers.statblock import has_a_statblock, read_statblocks
from passado.importers.table import (
    Row,
    filled_rows,
    heading_count,
    read_table,
    with_notes_on_the_file,
)

ZIP_MAGIC = b"PK\x03\x04"
LARGEST_UNPACKED_MB = 20
MOST_CELLS = 1_000_000

_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_XLSX_CELL = re.compile(rb"<(?:\w+:)?c\b([^<>]*)(?<!/)>")
_XLSX_PLACE = re.compile(rb"""\br=["']([A-Za-z]{1,8})(\d{1,10})""")
_XLSX_NO_RESULT = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?:[^<>]*\bt="e"|(?![^<>]*\bt="str")[^<>]*>'
    rb"<f[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>)"
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})""")


def read_workbook(data: bytes, unnamed: str) -> list[Imported]:
    """The figures of every sheet that is not hidden."""
    notes = _check_archive(data)
    sheets, figures = _sheets(data, notes), list[Imported]()
    for name, rows in sheets.items():
        text = "\n".join("\t".join(cells) for _, cells in rows)
        try:
            if heading_count(rows) and (len(rows) > 1 or len(sheets) == 1):
                figures += read_table(rows)
            elif has_a_statblock(text):
                figures += read_statblocks(text, name if len(sheets) > 1 else unnamed)
            else:
                notes.append(f"The sheet “{name}” has no roster table, and was left out.")
        except BadFile as error:
            raise BadFile(f"sheet “{name}”: {error}") from None
        check_figure_count(len(figures))
    if not figures:
        raise BadFile("no sheet has a row of three or more headings such as Name, ST and DX")
    return with_notes_on_the_file(figures, notes)


def _sheets(data: bytes, notes: list[str]) -> dict[str, list[Row]]:
    """The rows of each sheet that has any."""
    sheets = {}
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for sheet in workbook.sheets_metadata:
                if sheet.visible != SheetVisibleEnum.Visible:
                    notes.append(f"The sheet “{one_line(sheet.name)}” is hidden, and was left out.")
                elif sheet.typ == SheetTypeEnum.WorkSheet:
                    cells = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                    sheets[one_line(sheet.name)] = list(filled_rows(map(_text, r) for r in cells))
    except CalamineError as error:
        raise BadFile(f"it is a damaged workbook ({one_line(str(error))})") from None
    return {name: rows for name, rows in sheets.items() if rows}


def _text(cell: object) -> str:
    """A date comes out as 2024-01-02, which a column of scores refuses."""
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)


def _check_archive(data: bytes) -> list[str]:
    """Refuses what is no workbook, or too large. Returns a note on any cells with no value.

    The library lays out every cell from A1 to the last that is filled, so a tiny file with one
    far cell would take all the memory there is.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            parts = [each for each in archive.infolist() if each.filename.endswith(".xml")]
            if sum(each.file_size for each in parts) > LARGEST_UNPACKED_MB * 1_000_000:
                raise BadFile(f"it unpacks to more than the limit of {LARGEST_UNPACKED_MB} MB")
            if "mimetype" in names and archive.open("mimetype").read(100).startswith(_ODS_TYPE):
                sheets, cells = [], _ods_cells(archive.read("content.xml"))
            elif "xl/workbook.xml" in names:
                sheets = [archive.read(each) for each in parts]
                cells = sum(map(_xlsx_cells, sheets))
            else:
                raise BadFile(
                    "it is an archive or an office document; unpack it, or save it as plain text"
                )
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError, ValueError):
        raise BadFile("it is a damaged or locked workbook or archive") from None
    if cells > MOST_CELLS:
        raise BadFile(f"its sheets span {cells:,} cells; the limit is {MOST_CELLS:,}")
    failed = [place.decode() for sheet in sheets for place in _XLSX_NO_RESULT.findall(sheet)]
    told = (
        f"Formulas with an error or no saved result count as empty: {one_line(', '.join(failed))}."
    )
    return [told] if failed else []


def _xlsx_cells(sheet: bytes) -> int:
    height = width = 0
    for cell in _XLSX_CELL.finditer(sheet):
        if place := _XLSX_PLACE.search(cell[1]):
            letters = reversed(place[1].upper())
            width = max(width, sum((code - 64) * 26**power for power, code in enumerate(letters)))
            height = max(height, int(place[2]))
    return height * width


def _ods_cells(content: bytes) -> int:
    """Empty rows and cells are repeated to the edge of the sheet, and take no room."""
    total = height = width = row = column = 0
    for tag, attributes in (match.groups() for match in _ODS_TAG.finditer(content)):
        repeated = _ODS_REPEATS.search(attributes)
        repeats = int(repeated[1]) if repeated else 1
        if tag == b"table":
            total, height, width, row = total + height * width, 0, 0, 0
        elif tag == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"office:" in attributes or b"formula" in attributes:
                height, width = row, max(width, column)
    return total + height * width
