"""A roster table: headings, then a figure to a row, each read as a stat block would be."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import compress, takewhile, zip_longest

from passado.errors import BadFile
from passado.importers.imported import MOST_FIGURES, Imported, check_figure_count, one_line
from passado.importers.statblock.columns import Cells, column_for, read_row
from passado.importers.worksheets import Place
from passado.wording import capitalized

MOST_ROWS = 100_000
MOST_COLUMNS = 200
HEADING_ROWS = 30

_LEAST_HEADINGS = 3
_NUMBER = re.compile(r"[+-]?\d[\d.,]*")
_SCORE = re.compile(r"(?i)\b(?:ST|DX|Strength|Dexterity)\W{0,5}\d")
_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?totals?:?|sum|average")

Row = tuple[int, list[str]]
"""A row's number, counted from 1, and its cells."""


def filled_rows(rows: Iterable[Iterable[str]]) -> Iterable[Row]:
    """Yields the numbered rows that hold anything, without their trailing empty cells."""
    for number, row in enumerate(rows, 1):
        cells = [_bare(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        # The rule under a Markdown table's headings is no row.
        if any(cell.strip("-:=") for cell in cells):
            yield number, cells


def heading_count(top: list[Row]) -> int:
    """Returns how many known headings the first rows have, or 0 if they are no roster table."""
    # A stat block can list “Spear, Shield, Knife”, but only below its scores.
    above_scores = takewhile(lambda row: not _SCORE.search(" ".join(row[1])), top[:HEADING_ROWS])
    across = max((_known_headings(cells) for _, cells in above_scores), default=0)
    return across or _headings_down(top[:HEADING_ROWS])


def read_table(rows: list[Row], copied: Container[Place] = ()) -> list[Imported]:
    """Returns the figures under a row of headings, or beside a column of them.

    `copied` has the cells that only continue a merged cell of the row above.
    """
    unit = "row"
    if _headings_down(rows[:HEADING_ROWS]):
        rows, unit, copied = _transposed(rows), "column", ()
    headings: list[str] = []
    passed_over, entries = [], list[tuple[str, Cells]]()
    for number, cells in rows:
        filled = [cell for cell in cells if cell]
        if _known_headings(cells):
            if len(cells) > MOST_COLUMNS:
                raise BadFile(f"it has more than {MOST_COLUMNS} columns")
            headings = cells
            continue
        if not headings:
            continue
        if len(filled) == 1 or _TOTAL.fullmatch(filled[0]) or filled[0].startswith("# "):
            passed_over.append(f"{unit.title()} {number}, “{one_line(filled[0])}”, is no figure.")
            continue
        if cells[len(headings) :]:
            raise BadFile(
                f"{unit} {number}: it has more cells than headings;"
                " quote any cell that has a separator"
            )
        labeled = list(zip_longest(headings, cells, fillvalue=""))
        shared = [(number - 1, column) in copied for column in range(len(headings))]
        if entries and "name" in map(column_for, compress(headings, shared)):
            # A name that is merged over several rows is one figure, with a weapon on each.
            own = zip(labeled, shared, strict=True)
            entries[-1][1].extend(pair for pair, is_shared in own if not is_shared)
        else:
            entries.append((f"{unit} {number}", labeled))
            check_figure_count(len(entries))
    if not entries:
        raise BadFile("it is a roster table with no figure under its headings")
    figures = [_figure(place, cells) for place, cells in entries]
    return with_notes_on_the_file(_with_sides_spelled_alike(figures), passed_over)


def _with_sides_spelled_alike(figures: list[Imported]) -> list[Imported]:
    """Returns the figures with one spelling for each side, so that "red" joins "Red"."""
    first = {each.side.casefold(): capitalized(each.side) for each in figures[::-1] if each.side}
    return [replace(each, side=first.get((each.side or "").casefold())) for each in figures]


def with_notes_on_the_file(figures: list[Imported], notes: list[str]) -> list[Imported]:
    """Returns the figures, with notes about the whole file added to the first one's."""
    first, *others = figures
    return [replace(first, warnings=(*notes[:MOST_FIGURES], *first.warnings)), *others]


def _figure(place: str, cells: Cells) -> Imported:
    try:
        return read_row(cells, place.title())
    except BadFile as error:
        raise BadFile(f"{place}: {error}") from None


def _bare(cell: str) -> str:
    """Returns a cell without the marks that make a spreadsheet treat it as text."""
    return re.sub(r"""^'(?=[\d+=-])|^="(.*)"$""", r"\1", cell.strip())


def _known_headings(cells: list[str]) -> int:
    """Returns how many known headings a row has, or 0 if it is not a row of headings.

    A row with a number in it is never one: a stat block in columns has labels and numbers mixed.
    """
    cells = cells[: MOST_COLUMNS + 1]
    if any(map(_NUMBER.fullmatch, cells)):
        return 0
    known = {column_for(cell) for cell in cells} - {None}
    return len(known) if len(known) >= _LEAST_HEADINGS and known & {"name", "st", "dx", "hp"} else 0


def _headings_down(top: list[Row]) -> int:
    """Returns how many headings run down the first column, or 0 if the table is not laid out so."""
    if any(_known_headings(cells) for _, cells in top):
        return 0
    rows = [cells for _, cells in top if cells[1:]]
    beside = (cell for cells in rows for cell in cells[1:MOST_COLUMNS])
    if not rows or any(column_for(cell) in ("dx", "hp", "will") for cell in beside):
        return 0
    named = not rows[0][0] or column_for(rows[0][0]) == "name"
    return _known_headings([cells[0] for cells in rows]) if named else 0


def _transposed(rows: list[Row]) -> list[Row]:
    first, *others = (cells for _, cells in rows if cells[1:])
    if len(others) >= MOST_COLUMNS:
        raise BadFile(f"it has more than {MOST_COLUMNS} headings")
    check_figure_count(max(map(len, (first, *others))) - 1)
    return list(filled_rows(zip_longest(["Name", *first[1:]], *others, fillvalue="")))
