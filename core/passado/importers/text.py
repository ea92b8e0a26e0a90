"""A file's text, however it was encoded."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from passado.errors import BadFile

LARGEST_FILE_MB = 20

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_SIGNATURES = {
    b"%PDF": "a PDF; copy the stat block into a text file",
    b"{\\rtf": "rich text; save it as plain text",
    b"\xd0\xcf\x11\xe0": "an old or password-protected office file; save it as .xlsx or as text",
    b"SQLite format 3": "a fight or another database, not a character",
    b"\x89PNG": "a picture, not a character",
    b"\xff\xd8\xff": "a picture, not a character",
}
# What comes along when text is copied from a terminal or a chat.
_WRAPPING = re.compile(r"\x1b\[[\d;]{0,20}m|^```\w{0,20}", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def text_of(data: bytes) -> str:
    """Decodes a file, with `\\n` for line ends. A `BadFile` gives the cause, without the file."""
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise BadFile(f"it is {what}")
    readings = from_bytes(data, cp_isolation=_ENCODINGS)
    reading = min(readings, key=lambda each: each.encoding != "utf_8", default=None)
    # Old editors end a file with Ctrl-Z.
    text = _WRAPPING.sub("", str(reading).lstrip("\ufeff").rstrip("\x1a\x00"))
    if reading is None or _CONTROL.search(text):
        raise BadFile("it is a binary file, or text in an unknown encoding; save it as UTF-8")
    if not text.strip():
        raise BadFile("the file is empty")
    return re.sub(r"\r+\n|\r", "\n", text)


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise BadFile("it is a folder, not a file")
        size = path.stat().st_size
        if not path.is_file():
            raise BadFile("it is not an ordinary file")
        if size > LARGEST_FILE_MB * 1_000_000:
            raise BadFile(f"it is over the limit of {LARGEST_FILE_MB} MB for a character")
        return path.read_bytes()
    except FileNotFoundError:
        raise BadFile("there is no such file") from None
    except OSError as error:
        raise BadFile(f"it cannot be read ({error.strerror})") from None
