"""The least `.xlsx` and `.ods` files that hold some sheets, given as rows by their names."""

import io
import zipfile
from datetime import date
from typing import NamedTuple
from xml.sax.saxutils import escape

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_ODS = "application/vnd.oasis.opendocument.spreadsheet"


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def _xlsx_cell(place, value):
    if isinstance(value, Merged):
        return _xlsx_cell(place, value.value)
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    if isinstance(value, date):
        return f'<c r="{place}" s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


class Hidden(list):
    """A row that is hidden."""


class Merged(NamedTuple):
    """A cell that covers others, which are given as empty strings."""

    value: object
    rows: int = 1
    columns: int = 1


def _xlsx_merges(rows):
    return "".join(
        f'<mergeCell ref="{chr(65 + x)}{y}:{chr(64 + x + cell.columns)}{y + cell.rows - 1}"/>'
        for y, row in enumerate(rows, 1)
        for x, cell in enumerate(row)
        if isinstance(cell, Merged)
    )


def _xlsx_row(number, row):
    cells = (_xlsx_cell(f"{chr(65 + n)}{number}", value) for n, value in enumerate(row))
    return f'<row r="{number}" hidden="{int(isinstance(row, Hidden))}">{"".join(cells)}</row>'


def xlsx(sheets, hidden=()):
    """A cell of bytes is written as it is."""
    parts, listed, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        data = "".join(_xlsx_row(number, row) for number, row in enumerate(rows, 1))
        data = f"<sheetData>{data}</sheetData><mergeCells>{_xlsx_merges(rows)}</mergeCells>"
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet>{data}</worksheet>"
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{_OFFICE}/worksheet" Target="worksheets/{n}.xml"/>'
    main = f'<Relationship Id="r" Type="{_OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    formats = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    parts["_rels/.rels"] = f"<Relationships>{main}</Relationships>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{_OFFICE}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    parts["xl/styles.xml"] = f"<styleSheet>{formats}</styleSheet>"
    return zipped(parts)


def _ods_row(row):
    visibility = "collapse" if isinstance(row, Hidden) else "visible"
    cells = "".join(map(_ods_cell, row)) or "<table:table-cell/>"
    return f'<table:table-row table:visibility="{visibility}">{cells}</table:table-row>'


def _ods_cell(value):
    if isinstance(value, Merged):
        down, across = value.rows, value.columns
        spans = f'table:number-rows-spanned="{down}" table:number-columns-spanned="{across}"'
        return _ods_cell(value.value).replace(" ", f" {spans} ", 1)
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, str):
        inside = f'office:value-type="string"><text:p>{escape(value)}</text:p>'
    elif isinstance(value, date):
        inside = f'office:value-type="date" office:date-value="{value}">'
    else:
        inside = f'office:value-type="float" office:value="{value}">'
    return f"<table:table-cell {inside}</table:table-cell>"


def ods(sheets, hidden=()):
    """Each sheet ends in a million empty rows, as a spreadsheet saves it."""
    empty = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    tables = ""
    for name, rows in sheets.items():
        data, style = "".join(map(_ods_row, rows)), "hidden" if name in hidden else "shown"
        table = f'<table:table table:name="{name}" table:style-name="{style}">'
        tables += f"{table}{data}{empty}</table:table>"
    styles = (
        '<office:automatic-styles><style:style style:name="hidden" style:family="table">'
        '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
    )
    content = f"<office:document-content>{styles}{tables}</office:document-content>"
    manifest = "<manifest:manifest></manifest:manifest>"
    return zipped({"mimetype": _ODS, "META-INF/manifest.xml": manifest, "content.xml": content})
