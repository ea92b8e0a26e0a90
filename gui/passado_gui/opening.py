"""Opening a fight for the window, which makes the best of a damaged file."""

from pathlib import Path

from passado.combat.overrides import Remark
from passado.errors import DamagedFile, Refused
from passado.fight import Fight
from passado.storage import new_fight_path
from passado.storage.salvage import salvage
from passado.wording import counted


def open_fight(path: Path) -> tuple[Fight, str]:
    """The fight, and what to tell the GM about it if anything."""
    try:
        return Fight.open(path), ""
    except DamagedFile as damage:
        try:
            saved = salvage(path)
            fight = Fight(saved.history)
        except (DamagedFile, Refused):
            raise damage from None
        lost = f", and {saved.lost:,} could not be" if saved.lost else ""
        news = (
            f"{damage}. {counted(saved.whole, 'step')} could be saved{lost}."
            " This is a copy; the damaged file is as it was."
        )
    fight.do(Remark(text=news[-2000:], secret=True))
    fight.save_as(new_fight_path(f"{path.stem} salvaged"))
    return fight, news
