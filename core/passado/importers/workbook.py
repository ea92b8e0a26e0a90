"""Roster tables in `.xlsx` and `.ods` workbooks."""

import io
import re
import zipfile
import zlib
from itertools import product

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
from passado.importers.worksheets import Place, SheetFormat, ods_formats, xlsx_formats

ZIP_MAGIC = b"PK\x03\x04"
LARGEST_UNPACKED_MB = 20
MOST_CELLS = 1_000_000

Grid = list[list[str]]

_XML = (".xml", ".rels")
_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_XLSX_NO_RESULT = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?:[^<>]*\bt="e"|(?![^<>]*\bt="str")[^<>]*>'
    rb"<f[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>)"
)


def read_workbook(data: bytes, unnamed: str) -> list[Imported]:
    """Returns the figures of every sheet that is not hidden."""
    notes, figures = list[str](), list[Imported]()
    formats = _formats(data, notes)
    grids = _grids(data, notes)
    for name, grid in grids.items():
        title, sheet_notes = one_line(name), list[str]()
        sheet_format = formats.get(name, SheetFormat())
        try:
            text = "\n".join("\t".join(cells) for _, cells in _shown(grid, sheet_format, []))
            copied = _fill_merged(grid, sheet_format, sheet_notes)
            rows = _shown(grid, sheet_format, sheet_notes)
            if heading_count(rows) and (len(rows) > 1 or len(grids) == 1):
                figures += read_table(rows, copied)
            elif has_a_statblock(text):
                figures += read_statblocks(text, title if len(grids) > 1 else unnamed)
            else:
                notes.append(f"The sheet “{title}” has no roster table, and was left out.")
        except BadFile as error:
            raise BadFile(f"sheet “{title}”: {error}") from None
        notes += [f"Sheet “{title}”: {note}" for note in sheet_notes]
        check_figure_count(len(figures))
    if not figures:
        raise BadFile("no sheet has a row of three or more headings such as Name, ST and DX")
    return with_notes_on_the_file(figures, notes)


def _grids(data: bytes, notes: list[str]) -> dict[str, Grid]:
    """Returns the cells of each visible sheet that has any, by the sheet's name."""
    grids = {}
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for sheet in workbook.sheets_metadata:
                if sheet.visible != SheetVisibleEnum.Visible:
                    notes.append(f"The sheet “{one_line(sheet.name)}” is hidden, and was left out.")
                elif sheet.typ == SheetTypeEnum.WorkSheet:
                    cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                    rows = cells.to_python(skip_empty_area=False)
                    grids[sheet.name] = [list(map(_text, row)) for row in rows]
    except CalamineError as error:
        raise BadFile(f"it is a damaged workbook ({one_line(str(error))})") from None
    return {name: grid for name, grid in grids.items() if any(filled_rows(grid))}


def _fill_merged(grid: Grid, sheet: SheetFormat, notes: list[str]) -> set[Place]:
    """Copies each merged cell down its rows, and across its columns too if it is a number.

    Returns the cells that were filled from a row above.
    """
    height, width = len(grid), len(grid[0])
    copied, area = set[Place](), 0
    filled = [sum(map(bool, row)) for row in grid]
    for (top, left), (bottom, right) in sheet.merged:
        # A cell that is alone in its row is a title.
        if not (0 <= top < height and left < width and grid[top][left]) or filled[top] == 1:
            continue
        text = grid[top][left]
        if right > left and not text.replace(".", "", 1).isdecimal():
            notes.append(
                f"“{one_line(text)}” in row {top + 1} spans columns, and counts for the first."
            )
            right = left
        rows, columns = range(top, min(bottom + 1, height)), range(left, min(right + 1, width))
        area += len(rows) * len(columns)
        if area > MOST_CELLS:
            raise BadFile("its merged cells overlap")
        for row, column in product(rows, columns):
            grid[row][column] = text
        copied.update(product(rows[1:], columns))
    return copied


def _shown(grid: Grid, sheet: SheetFormat, notes: list[str]) -> list[Row]:
    """Returns the filled rows that are not hidden. Hidden columns are kept, with a note."""
    hidden_rows, rows = _indices(sheet.hidden_rows, len(grid)), []
    for number, cells in filled_rows(grid):
        if number - 1 in hidden_rows:
            first = one_line(next(filter(None, cells)))
            notes.append(f"row {number}, “{first}”, is hidden, and was left out.")
        else:
            rows.append((number, cells))
    for column in sorted(_indices(sheet.hidden_columns, len(grid[0]))):
        if heading := next((row[column] for row in grid if row[column]), None):
            notes.append(f"the column “{one_line(heading)}” is hidden, but was read.")
    return rows


def _indices(spans: list[range], limit: int) -> set[int]:
    """Returns the numbers below a limit that are in any of the spans, which may overlap."""
    indices, end = set[int](), 0
    for span in sorted(spans, key=lambda each: each.start):
        indices.update(range(max(span.start, end), min(span.stop, limit)))
        end = max(end, span.stop)
    return indices


def _text(cell: object) -> str:
    """Returns a cell as text. A date becomes 2024-01-02, which a column of scores refuses."""
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)


def _formats(data: bytes, notes: list[str]) -> dict[str, SheetFormat]:
    """Returns each sheet's format by its name. Refuses what is no workbook, or is too large.

    The library lays out every cell from A1 to the last that is filled, so a tiny file with one
    far cell would take all the memory there is.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            parts = [each for each in archive.infolist() if each.filename.endswith(_XML)]
            if sum(each.file_size for each in parts) > LARGEST_UNPACKED_MB * 1_000_000:
                raise BadFile(f"it unpacks to more than the limit of {LARGEST_UNPACKED_MB} MB")
            if "mimetype" in names and archive.open("mimetype").read(100).startswith(_ODS_TYPE):
                xml, formats = {}, ods_formats(archive.read("content.xml"))
            elif "xl/workbook.xml" in names:
                xml = {each.filename: archive.read(each) for each in parts}
                formats = xlsx_formats(xml)
            else:
                raise BadFile(
                    "it is an archive or an office document; unpack it, or save it as plain text"
                )
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError, ValueError):
        raise BadFile("it is a damaged or locked workbook or archive") from None
    cells = sum(sheet.height * sheet.width for _, sheet in formats)
    if cells > MOST_CELLS:
        raise BadFile(f"its sheets span {cells:,} cells; the limit is {MOST_CELLS:,}")
    if failed := [cell.decode() for part in xml.values() for cell in _XLSX_NO_RESULT.findall(part)]:
        places = one_line(", ".join(failed))
        notes.append(f"Formulas with an error or no saved result count as empty: {places}.")
    return dict(formats)
