"""A file's text, however it was encoded."""

import codecs
import re
from pathlib import Path

from passado.errors import BadFile

LARGEST_FILE_MB = 20

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SIGNATURES = {
    b"%PDF": "a PDF; copy the stat block into a text file",
    b"{\\rtf": "rich text; save it as plain text",
    b"PK\x03\x04": "an archive or an office document; unpack it, or save it as plain text",
    b"SQLite format 3": "a fight or another database, not a character",
    b"\x89PNG": "a picture, not a character",
    b"\xff\xd8\xff": "a picture, not a character",
}
# What comes along when text is copied from a terminal or a chat.
_WRAPPING = re.compile(r"\x1b\[[\d;]{0,20}m|^```\w{0,20}", re.MULTILINE)
_DECLARED_LATIN = re.compile(rb"(?i)\s*<\?xml[^>]{0,80}(?:iso-8859-1|windows-1252)\b")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def read_text(path: Path, warnings: list[str]) -> str:
    """The text, with `\\n` for line ends. A `BadFile` gives the cause alone."""
    data = _read_bytes(path)
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise BadFile(f"it is {what}")
    # Old editors end a file with Ctrl-Z.
    text = _decode(data, warnings).lstrip("\ufeff").rstrip("\x1a\x00")
    text = _WRAPPING.sub("", text)
    if _CONTROL.search(text):
        raise BadFile("it is a binary file, not a character")
    if not text.strip():
        raise BadFile("the file is empty")
    return re.sub(r"\r+\n|\r", "\n", text)


def _read_bytes(path: Path) -> bytes:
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


def _decode(data: bytes, warnings: list[str]) -> str:
    try:
        return data.decode(_unicode_encoding(data))
    except UnicodeDecodeError:
        if not _DECLARED_LATIN.match(data):
            warnings.append(
                "The file is not Unicode, so it was read as Windows-1252. Check accents."
            )
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as Latin text in which every other byte is zero.
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 3 and min(even, odd) < len(head) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"
