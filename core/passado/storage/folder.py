"""Where fights live until they are saved elsewhere."""

import os
import re
import textwrap
import unicodedata
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from passado.files import real_path, replacing, unwritable

if TYPE_CHECKING:
    from passado.model.base import Frozen

SUFFIX = ".passado"

_LONGEST_NAME = 48
"""The most characters in a file name. At four bytes each, it still fits any file system."""

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
"""Names that Windows keeps for itself."""


def data_folder() -> Path:
    """Returns the user's folder of fights and settings, which may not exist yet."""
    home = os.environ.get("PASSADO_HOME")
    return Path(home).expanduser().absolute() if home else user_data_path("Passado", False)


def write_document(name: str, document: "Frozen") -> None:
    """Writes a JSON file in the data folder completely, or not at all."""
    # Loaded late, so that the first screen starts without pydantic.
    from passado.storage.encoding import to_json

    path = data_folder() / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from error
    with replacing(path) as draft:
        draft.write_text(to_json(document, indent=1), encoding="utf-8")


def new_fight_path(title: str) -> Path:
    """Returns an unused path in the data folder, creating the folder if necessary."""
    folder, name = data_folder(), _safe_name(title)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {path.name.casefold() for path in folder.iterdir()}
    except OSError as error:
        raise unwritable(folder, error) from error
    names = (f"{name}{SUFFIX}" if copy == 1 else f"{name} {copy}{SUFFIX}" for copy in count(1))
    return folder / next(name for name in names if name.casefold() not in taken)


def is_named_for(path: Path, title: str) -> bool:
    """Returns whether `new_fight_path` could have given this path for this title."""
    name = re.escape(_safe_name(title))
    ours = path.parent == real_path(data_folder())
    return ours and re.fullmatch(rf"{name}( \d+)?", path.stem) is not None


def _safe_name(title: str) -> str:
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in "-'’" else " " for c in title)
    lines = textwrap.wrap(" ".join("".join(kept).split()), _LONGEST_NAME)
    name = "".join(lines[:1]).strip(" -") or "Fight"
    return f"{name} fight" if _DEVICE.fullmatch(name) else name
