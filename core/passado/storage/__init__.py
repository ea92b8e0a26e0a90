"""The fight file, where it lives, and which fights were open lately."""

from passado.files import is_fight_file
from passado.storage.fight_file import FightFile
from passado.storage.folder import SUFFIX, data_folder, new_fight_path
from passado.storage.reading import read_history
from passado.storage.recent import RecentFight, recent_fights, remember

__all__ = [
    "SUFFIX",
    "FightFile",
    "RecentFight",
    "data_folder",
    "is_fight_file",
    "new_fight_path",
    "read_history",
    "recent_fights",
    "remember",
]
