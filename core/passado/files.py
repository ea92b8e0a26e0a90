"""What everything that reads or writes a file shares."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from passado.errors import BadFile

SQLITE_MAGIC = b"SQLite format 3\0"
HEADER_SIZE = 100
APPLICATION_ID = int.from_bytes(b"PSDO", "big")
"""Marks an SQLite database as a fight."""

FULL = "the disk is full"
READ_ONLY = "it or its folder is read-only"

UNSUPPORTED = frozenset({errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL})
"""How a network folder says that it cannot lock or flush a file."""

_WRITE_FAULTS = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EACCES: READ_ONLY,
    errno.EPERM: READ_ONLY,
    errno.EROFS: READ_ONLY,
    errno.ENOENT: "its folder does not exist",
    errno.ENOTDIR: "its folder does not exist",
}


def bad_file(path: Path, cause: str, kind: type[BadFile] = BadFile) -> BadFile:
    """Returns a one-line error. `cause` finishes a sentence that begins with the path."""
    return kind(" ".join(f"{path} {cause}".splitlines()))


def unwritable(path: Path, error: OSError) -> BadFile:
    cause = _WRITE_FAULTS.get(error.errno or 0) or (error.strerror or str(error)).lower()
    return bad_file(path, f"cannot be written: {cause}")


def real_path(path: Path) -> Path:
    # Unlike `Path.resolve`, this leaves a loop of links for the caller's own open to report.
    return Path(os.path.realpath(path))


def is_fight_header(header: bytes) -> bool:
    return header.startswith(SQLITE_MAGIC) and header[68:72] == APPLICATION_ID.to_bytes(4, "big")


def is_fight_file(path: Path | str) -> bool:
    """Returns whether a file begins as a fight does, whatever its name. It may still be damaged."""
    try:
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as file:
            return is_fight_header(file.read(HEADER_SIZE))
    except OSError:
        return False


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields an empty temporary file to fill, which replaces `path` only once it is whole."""
    target = real_path(path)
    draft = target.parent / f".passado-{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise bad_file(path, "is a folder" if target.is_dir() else "is not an ordinary file")
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, READ_ONLY)
        draft.touch(exist_ok=False)
        yield draft
        _flush(draft)
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise unwritable(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        try:
            os.fsync(file.fileno())
        except OSError as error:
            if error.errno not in UNSUPPORTED:
                raise
