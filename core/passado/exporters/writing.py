"""Putting an export on the disk."""

from pathlib import Path

from passado.files import bad_file, is_fight_file, replacing


def write_export(path: Path, content: str | bytes) -> None:
    """Writes all of it or nothing, and never over a fight, under whatever name or link."""
    if is_fight_file(path):
        raise bad_file(path, "is a fight file, and exporting there would destroy it")
    with replacing(path) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
