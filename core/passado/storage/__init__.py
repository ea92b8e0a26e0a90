"""The fight file, where it lives, and which fights were open lately.

These exports import no models, so that the first screen can use them and start quickly.
"""

from passado.files import is_fight_file
from passado.storage.folder import SUFFIX, data_folder, new_fight_path
from passado.storage.recent import RecentFight, recent_fights, remember

__all__ = [
    "SUFFIX",
    "RecentFight",
    "data_folder",
    "is_fight_file",
    "new_fight_path",
    "recent_fights",
    "remember",
]
