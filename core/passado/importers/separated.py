"""A roster table as text, with commas, semicolons, tabs or bars between its cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from passado.errors import BadFile
from passado.importers.table import HEADING_ROWS, MOST_ROWS, Row, filled_rows, heading_count

_SEPARATORS = ",;\t|"
# Under a table of its attributes, a stat block goes on with lists and attacks.
_LINE_OF_A_BLOCK = re.compile(r"(?im)^\W{0,3}(?:skills|traits|equipment|[\w ]+ \(\d\d?\))\W{0,2}:")
_NAME_HEADING = re.compile(r"(?i)\bname\b")


def separator_of(text: str) -> str | None:
    """Returns the character that separates the cells, or None if the text is no roster table."""
    top = text[:100_000]
    best, most = None, 0
    for separator in _SEPARATORS:
        try:
            known = heading_count(list(islice(_rows(top, separator), HEADING_ROWS)))
        except BadFile:
            continue
        if known > most:
            best, most = separator, known
    if best in ("|", "\t") and _LINE_OF_A_BLOCK.search(top) and not _NAME_HEADING.search(top):
        return None
    return best


def rows_of(text: str, separator: str) -> list[Row]:
    if text.count("\n") > MOST_ROWS:
        raise BadFile(f"it has more than {MOST_ROWS:,} lines")
    _refuse_an_open_quote(text, separator)
    return list(_rows(text, separator))


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from filled_rows(reader)
    except csv.Error:
        raise BadFile(f"a cell near line {reader.line_num} is too long") from None


def _refuse_an_open_quote(text: str, separator: str) -> None:
    """Raises `BadFile` for an unclosed quotation mark, which would swallow the rows below it."""
    reader = csv.reader(io.StringIO(f"{text}\n\x01"), delimiter=separator, skipinitialspace=True)
    try:
        *above, last = (cells[-1:] for cells in reader)
    except csv.Error:
        return
    if last != ["\x01"]:
        raise BadFile(f"row {len(above) + 1}: a quotation mark is never closed")
