"""Maps in files: a picture, a Universal VTT export, a saved map, or the map of another fight."""

from pathlib import Path

from passado.engine.history import History
from passado.files import bad_file
from passado.importers.maps import SUFFIXES, ImportedMap, Progress, import_map, looks_like_map
from passado.model.battlefield import Battlefield
from passado.model.state import State
from passado.storage import SUFFIX, is_fight_file
from passado.storage.fight_file import FightFile
from passado.storage.reading import read_history

MAP_SUFFIX = ".passadomap"
MAP_SUFFIXES = (MAP_SUFFIX, *SUFFIXES)


def is_map(path: Path) -> bool:
    return path.suffix.lower() == MAP_SUFFIX or looks_like_map(path)


def read_map(path: Path, feet: float = 5, progress: Progress = lambda _: None) -> ImportedMap:
    """Reads a map, or raises `BadFile`. `feet` is the side of a Universal VTT square."""
    if is_fight_file(path) or path.suffix.lower() in (MAP_SUFFIX, SUFFIX):
        history = read_history(path)
        return ImportedMap(history.state_at(history.head).battlefield)
    return import_map(path, feet, progress)


def save_map(field: Battlefield, path: Path) -> None:
    """Writes a fight file with nobody in it. It replaces any file but a fight."""
    if is_fight_file(path):
        old = read_history(path)
        if old.steps or old.origin.figures:
            raise bad_file(path, "is a fight file, and saving the map there would destroy it")
    history = History(State(title=path.stem, battlefield=field))
    FightFile.create(path, history, overwrite=True).close()
