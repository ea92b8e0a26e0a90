"""Tells the kinds of character file apart by what they hold."""

import re
from pathlib import Path

from passado.errors import BadFile
from passado.importers.gcs import SAVE_AGAIN, read_gcs
from passado.importers.imported import Imported, one_line
from passado.importers.statblock import read_statblock
from passado.importers.text import read_text

_CONFLICT = re.compile(r"^<{7}(?: |$)", re.MULTILINE)
_JSON = re.compile(r'\{|\[\s*[\[\]{"\d]')
_XML = re.compile(r"<(?:\?xml|!|(?:character|template|gca5|root|html|\w+_list)\b)", re.IGNORECASE)
_GCA4 = re.compile(r"^\[Stats\]", re.MULTILINE)
_NOT_YET = "which Passado does not read yet; type or paste its stat block into a text file"


def read_sheet(path: Path) -> Imported:
    """Reads a GCS file or a stat block. A `BadFile` names the file and the cause."""
    warnings: list[str] = []
    try:
        imported = _read(read_text(path, warnings), one_line(path.stem), path.suffix)
    except BadFile as error:
        raise BadFile(f"{one_line(str(path), 1000)}: {error}") from None
    return Imported(imported.sheet, (*warnings, *imported.warnings))


def _read(text: str, name: str, suffix: str) -> Imported:
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        raise BadFile(f"it has an unresolved merge conflict at line {line}")
    start = text.lstrip()
    if _JSON.match(start) or '"version":' in start[:500]:
        return read_gcs(text, name)
    if _XML.match(start):
        raise BadFile(f"it is {_kind_of_xml(start)}")
    if _GCA4.search(text):
        raise BadFile(f"it is a GURPS Character Assistant file, {_NOT_YET}")
    try:
        return read_statblock(text, name)
    except BadFile as error:
        if suffix.lower() == ".gcs":
            raise BadFile(f"it is not a GCS file; read as text, {error}") from None
        raise


def _kind_of_xml(text: str) -> str:
    root = re.search(r"<([A-Za-z]\w*)", text)
    match root[1] if root else "":
        case "character":
            return f"in the old XML form of GCS; {SAVE_AGAIN}"
        case "gca5":
            return f"a GURPS Character Assistant file, {_NOT_YET}"
        case "root":
            return f"a Fantasy Grounds or Foundry export, {_NOT_YET}"
        case tag if tag == "template" or tag.endswith("_list"):
            return "a GCS template or library, not a character"
        case _:
            return "XML or a web page, not a character"
