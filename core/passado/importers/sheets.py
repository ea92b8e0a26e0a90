"""Tells the kinds of character file apart by what they hold."""

import re
from dataclasses import replace
from pathlib import Path

from passado.errors import BadFile
from passado.importers.gcs import SAVE_AGAIN, read_gcs
from passado.importers.imported import Imported, check_figure_count, one_line
from passado.importers.mook import is_a_whole_mook, mook_lines, read_mook
from passado.importers.separated import rows_of, separator_of
from passado.importers.statblock import read_statblocks
from passado.importers.statblock.fighter import LONGEST_FILE
from passado.importers.table import read_table
from passado.importers.text import read_bytes, text_of
from passado.importers.workbook import ZIP_MAGIC, read_workbook
from passado.importers.xmlsheets import read_fantasy_grounds, read_gca5

_CONFLICT = re.compile(r"^<{7}(?: |$)", re.MULTILINE)
_JSON = re.compile(r'\{|\[\s*[\[\]{"\d]')
_XML = re.compile(r"<(?:\?xml|!|(?:character|template|gca5|root|html|\w+_list)\b)", re.IGNORECASE)
_GCA4 = re.compile(r"^\[Stats\]", re.MULTILINE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def read_sheet(path: Path | str) -> Imported:
    """Returns the one figure in a file, or raises `BadFile` with the file's name and the cause."""
    first, *others = entries = _entries(Path(path))
    if others:
        count = sum(each.count for each in entries)
        raise _named(path, f"it is a roster of {count} figures; one figure is needed here")
    return replace(first, count=1)


def read_sheets(path: Path | str) -> list[Imported]:
    """Returns every figure in a character file, roster table, workbook or file of stat blocks."""
    return [replace(each, count=1) for each in _entries(Path(path)) for _ in range(each.count)]


def _entries(path: Path) -> list[Imported]:
    try:
        data, name = read_bytes(path), one_line(path.stem)
        if data.startswith(ZIP_MAGIC):
            entries = read_workbook(data, name)
        else:
            entries = _read(text_of(data), name, path.suffix.lower())
        check_figure_count(sum(each.count for each in entries))
        return entries
    except BadFile as error:
        raise _named(path, str(error)) from None


def _named(path: Path | str, cause: str) -> BadFile:
    return BadFile(f"{one_line(str(path), 1000)}: {cause}")


def _read(text: str, name: str, suffix: str) -> list[Imported]:
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        raise BadFile(f"it has an unresolved merge conflict at line {line}")
    start = text.lstrip()
    if _JSON.match(start) or '"version":' in start[:500]:
        return [read_gcs(text, name)]
    if _XML.match(start):
        return _read_xml(text, name)
    if _GCA4.search(text):
        raise BadFile("it is a GCA 4 file; save it in GCA 5, or export it for Fantasy Grounds")
    if separator := separator_of(text):
        return read_table(rows_of(text, separator))
    if lines := mook_lines(text):
        check_figure_count(len(lines))
        return [read_mook(line).imported() for line in lines]
    try:
        return _read_blocks_and_mooks(text, name)
    except BadFile as error:
        if suffix == ".gcs":
            raise BadFile(f"it is not a GCS file; read as text, {error}") from None
        if suffix in (".csv", ".tsv"):
            raise BadFile(
                "it has no row of three or more headings such as Name, ST and DX"
            ) from None
        raise


def _read_blocks_and_mooks(text: str, name: str) -> list[Imported]:
    lines = text[:LONGEST_FILE].split("\n")
    mooks = [line for line in lines if is_a_whole_mook(line)]
    check_figure_count(len(mooks))
    for line in mooks:
        text = text.replace(line, "", 1)
    figures = [*read_statblocks(text, name), *(read_mook(line).imported() for line in mooks)]
    check_figure_count(len(figures))
    return figures


def _read_xml(text: str, name: str) -> list[Imported]:
    root = re.search(r"<([A-Za-z]\w*)", _COMMENT.sub("", text))
    match root[1].lower() if root else "":
        case "gca5":
            return read_gca5(text, name)
        case "root":
            return read_fantasy_grounds(text, name)
        case "character":
            raise BadFile(f"it is in the old XML form of GCS; {SAVE_AGAIN}")
        case tag if tag == "template" or tag.endswith("_list"):
            raise BadFile("it is a GCS template or library, not a character")
        case _:
            raise BadFile("it is XML or a web page, not a character")
