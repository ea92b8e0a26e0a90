"""Opens a fight for the window, recovering what it can of a file that is damaged or in use."""

from pathlib import Path

from passado.combat.gm.overrides import Remark
from passado.combat.gm.setup import Retitle
from passado.errors import BadFile, DamagedFile, FileBusy, Refused
from passado.fight import Fight
from passado.storage import new_fight_path
from passado.storage.salvage import salvage
from passado.storage.schema import LOCK_WAIT
from passado.wording import counted


class InUse(BadFile):
    """The error for a fight that can be read, but cannot be opened for play."""

    def __init__(self, path: Path, refusal: BadFile) -> None:
        super().__init__(str(refusal))
        self.path = path


def open_copy(path: Path) -> tuple[Fight, str]:
    """Saves a copy of a fight, and returns it with a message for the GM."""
    fight, copy = Fight.read(path), new_fight_path(f"{path.stem} copy")
    fight.do(Retitle(title=f"{fight.state.title[:60]} (copy)"))
    fight.save_as(copy)
    return fight, f"Play goes on in {copy}; the other file is as it was."


def open_fight(path: Path, wait: float = LOCK_WAIT) -> tuple[Fight, str]:
    """Returns the fight, and a message for the GM that is empty unless it was salvaged."""
    try:
        return Fight.open_within(path, wait), ""
    except FileBusy:
        raise
    except DamagedFile as damage:
        try:
            saved = salvage(path)
            fight = Fight(saved.history)
        except (DamagedFile, Refused):
            raise damage from None
        lost = f", and {saved.lost:,} lost" if saved.lost else ""
        copy = new_fight_path(f"{path.stem} salvaged")
        news = (
            f"{damage}. {counted(saved.whole, 'step')} recovered{lost}."
            f" Play goes on in {copy}; the damaged file is as it was."
        )
    except BadFile as refusal:
        # This raises if the file cannot even be read.
        Fight.read(path)
        raise InUse(path, refusal) from None
    fight.do(Remark(text=news[-2000:], secret=True))
    fight.do(Retitle(title=f"{fight.state.title[:60]} (salvaged)"))
    fight.save_as(copy)
    return fight, news
