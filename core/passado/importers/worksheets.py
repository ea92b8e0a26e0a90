"""What a workbook's XML says of its sheets beside their values: size, merging and hiding."""

import html
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

Place = tuple[int, int]
"""A cell's row and column, each counted from 0."""

_ATTRIBUTE = re.compile(rb"""(?<=\s)(?:\w{1,20}:)?([\w-]{1,40})=(["'])([^<>]*?)\2""")
_PLACE = re.compile(r"([A-Za-z]{1,8})(\d{1,10})")
_XLSX_TAG = re.compile(rb"<(?:\w+:)?(c|row|col|mergeCell)(?=[\s/>])([^<>]*)>")
_XLSX_SHEET = re.compile(rb"<(?:\w+:)?sheet(\s[^<>]*)>")
_XLSX_LINK = re.compile(rb"<(?:\w+:)?Relationship(\s[^<>]*)>")
_ODS_TAG = re.compile(
    rb"<table:(table|table-row|table-column|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>"
)


@dataclass
class SheetFormat:
    height: int = 0
    """The rows from the first to the last that is filled."""
    width: int = 0
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    """The first and the last cell of each merged range."""
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


def xlsx_formats(parts: Mapping[str, bytes]) -> list[tuple[str, SheetFormat]]:
    """Returns the name and the format of each sheet, from an archive's parts by their paths.

    A part that no sheet links to has no name, but its size still counts.
    """
    links = map(_attributes, _XLSX_LINK.findall(parts.get("xl/_rels/workbook.xml.rels", b"")))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    sheets = map(_attributes, _XLSX_SHEET.findall(parts["xl/workbook.xml"]))
    names = {paths.get(sheet.get("id")): sheet.get("name", "") for sheet in sheets}
    return [(names.get(f"/{path}", ""), _xlsx_format(xml)) for path, xml in parts.items()]


def _xlsx_format(xml: bytes) -> SheetFormat:
    sheet, row = SheetFormat(), 0
    for tag, written in (match.groups() for match in _XLSX_TAG.finditer(xml)):
        if tag == b"c" and written.endswith(b"/"):
            continue
        attributes = _attributes(written)
        hidden = attributes.get("hidden") in ("1", "true")
        if tag == b"c":
            for top, left in _places(attributes.get("r", "")):
                sheet.height, sheet.width = max(sheet.height, top + 1), max(sheet.width, left + 1)
        elif tag == b"row":
            row = _number(attributes, "r", row + 1)
            if hidden:
                sheet.hidden_rows.append(range(row - 1, row))
        elif tag == b"col" and hidden:
            columns = range(_number(attributes, "min") - 1, _number(attributes, "max"))
            sheet.hidden_columns.append(columns)
        elif corners := _places(attributes.get("ref", "")):
            sheet.merged.append((corners[0], corners[-1]))
    return sheet


def ods_formats(content: bytes) -> list[tuple[str, SheetFormat]]:
    """Returns the name and the format of each sheet, from the archive's `content.xml`."""
    formats, sheet = [], SheetFormat()
    row = column = declared = 0
    for tag, written in (match.groups() for match in _ODS_TAG.finditer(content)):
        attributes = _attributes(written)
        hidden = attributes.get("visibility") in ("collapse", "filter")
        across = _number(attributes, "number-columns-repeated")
        if tag == b"table":
            sheet, row, declared = SheetFormat(), 0, 0
            formats.append((attributes.get("name", ""), sheet))
        elif tag == b"table-column":
            if hidden:
                sheet.hidden_columns.append(range(declared, declared + across))
            declared += across
        elif tag == b"table-row":
            down = _number(attributes, "number-rows-repeated")
            if hidden:
                sheet.hidden_rows.append(range(row, row + down))
            row, column = row + down, 0
        else:
            bottom = row - 2 + _number(attributes, "number-rows-spanned")
            right = column - 1 + _number(attributes, "number-columns-spanned")
            if (bottom, right) != (row - 1, column):
                sheet.merged.append(((row - 1, column), (bottom, right)))
            column += across
            # Empty rows and cells are repeated to the edge of the sheet, and take no memory.
            if b"office:" in written or b"formula" in written:
                sheet.height, sheet.width = row, max(sheet.width, column)
    return formats


def _attributes(tag: bytes) -> dict[str, str]:
    """Returns a tag's attributes, by their names without a namespace."""
    found = _ATTRIBUTE.findall(tag)
    return {key.decode(): html.unescape(text.decode(errors="replace")) for key, _, text in found}


def _number(attributes: Mapping[str, str], key: str, default: int = 1) -> int:
    digits = attributes.get(key, "").lstrip("+0")[:12]
    return int(digits) if digits.isdecimal() else default


def _places(reference: str) -> list[Place]:
    """Returns the cells that a reference such as `B2:C4` names."""
    return [
        (int(row) - 1, sum((ord(c) - 64) * 26**n for n, c in enumerate(letters.upper()[::-1])) - 1)
        for letters, row in _PLACE.findall(reference)
    ]
