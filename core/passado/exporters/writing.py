"""Putting an export on the disk, without destroying a file that is something else."""

import os
import re
from pathlib import Path

from passado.files import bad_file, is_fight_header, replacing

MAKER = "Passado"
"""A PDF's creator and a PNG's software, by which they are known as exports."""

_SAMPLE = 4096
_NOTICE = rb"Made with Passado, [^\n]*"

# How each format begins and ends. These must go on matching what every release wrote.
_SIGNATURES = (
    (rb"# (.*\n\n.*\n\n## Who fought\n|Rules in force: )", rb"\n\*" + _NOTICE + rb"\*\n\Z"),
    (rb".*\n=*\n.*\n\nWho fought\n", rb"\n" + _NOTICE + rb"\n\Z"),
    (rb"\s*<!doctype html>\n", _NOTICE + rb"</(footer|p)>\n</body>\n</html>\s*\Z"),
    (rb'\xef\xbb\xbf"round","turn","kind","figure","text",.*\n"","","title",', rb'"\n\Z'),
    (rb'\{\n  "format": \d+,\n  "title": .*\n  "audience": "(gm|players)",\n', rb"\n\}\n\Z"),
    # A PDF that has been annotated since ends in another trailer, which names the one before.
    (
        rb"(?s)%PDF-.*/Creator \((\xfe\xff" + MAKER.encode("utf-16-be") + rb"|Passado)\)",
        rb"trailer\s*<<((?!/Prev)[\s\S])*%%EOF\s*\Z",
    ),
    (rb"(?s)\x89PNG.*tEXtSoftware\x00" + MAKER.encode(), rb"IEND"),
)


def write_export(path: Path, content: str | bytes, *, overwrite: bool = False) -> None:
    """Writes an export completely, or not at all.

    It replaces an earlier export or an empty file, and with `overwrite` any file but a fight.
    """
    with replacing(path) as draft:
        start, end = _ends(path)
        if is_fight_header(start):
            raise bad_file(path, "is a fight file, and exporting there would destroy it")
        if start and not overwrite and not _is_export(start, end):
            raise bad_file(
                path, "already exists, and is not a Passado export; --overwrite replaces it"
            )
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


def _ends(path: Path) -> tuple[bytes, bytes]:
    """Returns the first and the last bytes of a file, which are empty if it does not exist."""
    try:
        with path.open("rb") as file:
            start = file.read(_SAMPLE)
            file.seek(max(0, file.seek(0, os.SEEK_END) - _SAMPLE))
            return start, file.read()
    except FileNotFoundError:
        return b"", b""


def _is_export(start: bytes, end: bytes) -> bool:
    start, end = start.replace(b"\r\n", b"\n"), end.replace(b"\r\n", b"\n")
    return any(re.match(first, start) and re.search(last, end) for first, last in _SIGNATURES)
