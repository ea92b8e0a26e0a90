"""Undoes or detects the changes that spreadsheets make to a cell's text."""

import re

from passado.errors import BadFile
from passado.importers.imported import one_line

_BLANKS = ("", "-", "--", "n/a", "na", "none", "null")
_MONTH = r"(?:jan|fe[bv]|m[aä]r|a[pbv]r|ma[yi]|ju[nl]|a[ug][go]|se[pt]|o[cku]t|nov|d[ei][cz]|ene)"
_DATE = re.compile(
    rf"(?i)\d{{1,4}}\.?[-/ ]?{_MONTH}[a-zé]*\.?(?:[-/ ]\d{{2,4}})?"
    rf"|{_MONTH}[a-z]*\.?[-/ ]\d{{1,4}}(?:, \d{{4}})?"
    r"|\d{1,2}([-/.])\d{1,2}\1(?:\d{4}|[2-9]\d)(?: [\d:]+(?: [AP]M)?)?"
    r"|\d{4}([-/.])\d{1,2}\2\d{1,2}(?:[ T][\d:]+)?|0\d/\d\d?|\d\d?/0\d"
)
_DAY_NUMBERS = range(36_526, 60_000)
"""The serial numbers that spreadsheets give to dates from the year 2000 on."""


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def without_format(cell: str) -> str:
    """Returns a number without its format: `1,200.00` as 1200, `1.2E+01` as 12, `(1)` as -1."""
    if re.fullmatch(r"(?i)-?\d(?:[.,]\d{1,20})?e[+-]\d\d", cell):
        return f"{float(cell.replace(',', '.')):g}"
    cell = re.sub(r"^\((\d+(?:[.,]0+)?)\)$", r"-\1", cell)
    if re.fullmatch(r"[1-9]\d{0,2}(?:[, ']\d{3})+(?:[.,]00?)?", cell):
        cell = re.sub(r"[, '](?=\d{3})", "", cell)
    return re.sub(r"^([+-]?\d+)[.,]00?$", r"\1", cell)


def refuse_a_date(heading: str, cell: str) -> None:
    """Raises `BadFile` for a date, which a spreadsheet makes of `1-2` or `4/2` irreversibly."""
    day = re.fullmatch(r"(\d{5})(?:[.,]0+)?", cell)
    if _DATE.fullmatch(cell) or (day and int(day[1]) in _DAY_NUMBERS):
        raise BadFile(
            f"{one_line(heading)} is “{one_line(cell)}”, which a spreadsheet has made a date;"
            " format the column as text, and type it again"
        )
