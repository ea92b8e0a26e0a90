"""A roster table: headings, then a figure to a row, each read as a stat block would be."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile, zip_longest

from passado.errors import BadFile
from passado.importers.imported import Imported, one_line
from passado.importers.statblock.columns import column_for, read_row

MOST_FIGURES = 500
MOST_ROWS = 100_000
MOST_COLUMNS = 200

_SEPARATORS = ",;\t|"
_HEADING_ROWS = 30
_LEAST_HEADINGS = 3
_NUMBER = re.compile(r"[+-]?\d[\d.,]*")
_SCORE = re.compile(r"(?i)\b(?:ST|DX|Strength|Dexterity)\W{0,5}\d")
_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?totals?:?|sum|average")

Row = tuple[int, list[str]]
"""The number that a spreadsheet gives it, and its cells."""


def separator_of(text: str) -> str | None:
    """What parts the cells, if the text is a roster table."""
    best, most = None, 0
    for separator in _SEPARATORS:
        try:
            top = list(islice(_rows(text[:100_000], separator, strict=False), _HEADING_ROWS))
        except BadFile:
            continue
        # A stat block can list “Spear, Shield, Knife”, but only below its scores.
        top = list(takewhile(lambda row: not _has_scores(row[1]), top))
        if (known := max((_known_headings(cells) for _, cells in top), default=0)) > most:
            best, most = separator, known
    return best


def read_table(text: str, separator: str) -> list[Imported]:
    if text.count("\n") > MOST_ROWS:
        raise BadFile(f"it has more than {MOST_ROWS:,} lines")
    rows = _rows(text, separator, strict=True)
    headings = next(cells for _, cells in rows if _known_headings(cells))
    if len(headings) > MOST_COLUMNS:
        raise BadFile(f"it has more than {MOST_COLUMNS} columns")
    passed_over, figures = [], []
    for number, cells in rows:
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 or _TOTAL.fullmatch(filled[0]) or filled[0].startswith("# "):
            passed_over.append(f"Row {number}, “{one_line(filled[0])}”, is no figure.")
        elif cells != headings:
            figures.append((number, cells))
        if len(figures) > MOST_FIGURES:
            raise BadFile(f"it has more than {MOST_FIGURES} figures")
    if not figures:
        raise BadFile("it is a roster table with no figure under its headings")
    read = [each for number, cells in figures for each in _figures(number, headings, cells)]
    if len(read) > MOST_FIGURES:
        raise BadFile(f"it has more than {MOST_FIGURES} figures")
    return [replace(read[0], warnings=(*passed_over, *read[0].warnings)), *read[1:]]


def _figures(number: int, headings: list[str], cells: list[str]) -> list[Imported]:
    try:
        if cells[len(headings) :]:
            raise BadFile("it has more cells than headings; quote any cell that has a separator")
        imported, count = read_row(
            list(zip_longest(headings, cells, fillvalue="")), f"Row {number}"
        )
        if not 1 <= count <= MOST_FIGURES:
            raise BadFile(f"the count is {count}, and must be from 1 to {MOST_FIGURES}")
    except BadFile as error:
        raise BadFile(f"row {number}: {error}") from None
    return [imported] * count


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    """Those that hold anything, without the empty cells at their ends."""
    if strict:
        _refuse_an_open_quote(text, separator)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            cells = [_bare(cell) for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            # The rule under a Markdown table's headings is no row.
            if any(cell.strip("-:=") for cell in cells):
                yield number, cells
    except csv.Error:
        raise BadFile(f"a cell near line {reader.line_num} is too long") from None


def _refuse_an_open_quote(text: str, separator: str) -> None:
    """It would swallow every row below it."""
    reader = csv.reader(io.StringIO(f"{text}\n\x01"), delimiter=separator, skipinitialspace=True)
    try:
        *above, last = (cells[-1:] for cells in reader)
    except csv.Error:
        return
    if last != ["\x01"]:
        raise BadFile(f"row {len(above) + 1}: a quotation mark is never closed")


def _bare(cell: str) -> str:
    """Without the marks that keep a spreadsheet from taking text for a date or a formula."""
    return re.sub(r"""^'(?=[\d+=-])|^="(.*)"$""", r"\1", cell.strip())


def _has_scores(cells: list[str]) -> bool:
    return bool(_SCORE.search(" ".join(cells)))


def _known_headings(cells: list[str]) -> int:
    """0 for any other row. A stat block in columns has its numbers between its labels."""
    cells = cells[: MOST_COLUMNS + 1]
    known = {column_for(cell) for cell in cells} - {None}
    if len(known) < _LEAST_HEADINGS or not known & {"name", "st", "dx", "hp"}:
        return 0
    return 0 if any(map(_NUMBER.fullmatch, cells)) else len(known)
