"""The fights that were open lately."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from passado.errors import BadFile, FileBusy
from passado.files import real_path, replacing
from passado.records import record
from passado.storage.access import read_meta
from passado.storage.folder import data_folder

_MOST_FIGHTS = 20


@record
class RecentFight:
    path: Path
    title: str
    modified: datetime
    """When the file last changed, in local time."""
    summary: str
    """Such as "Round 2 · Jean-Luc and Bravo"."""


def remember(path: Path | str, instead_of: Path | None = None) -> None:
    """Puts a fight first in the list. The list is a convenience, so a failure is passed over."""
    with suppress(OSError, BadFile):
        others = (other for other in _remembered() if Path(other) != instead_of)
        paths = dict.fromkeys([str(real_path(Path(path))), *others])
        data_folder().mkdir(parents=True, exist_ok=True)
        with replacing(_list_path()) as draft:
            draft.write_text(json.dumps(list(paths)[:_MOST_FIGHTS], indent=1), encoding="ascii")


def recent_fights() -> list[RecentFight]:
    """Returns the recent fights that can be read, last opened first. No step is loaded."""
    fights, paths = [], []
    with suppress(OSError):
        paths = _remembered()
    for path in map(Path, paths):
        with suppress(OSError, BadFile):
            try:
                meta = read_meta(path)
            except FileBusy:
                meta = {"summary": "In use by another program"}
            modified = datetime.fromtimestamp(path.stat().st_mtime)
            title = str(meta.get("title") or path.stem)
            fights.append(RecentFight(path, title, modified, str(meta.get("summary", ""))))
    return fights


def _list_path() -> Path:
    return data_folder() / "recent.json"


def _remembered() -> list[str]:
    """Returns the saved paths. Raises `OSError` if the list is unreadable, so that it is kept."""
    try:
        paths = json.loads(_list_path().read_bytes())
    except (FileNotFoundError, ValueError):
        return []
    return [path for path in paths if isinstance(path, str)] if isinstance(paths, list) else []
