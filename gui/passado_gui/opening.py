"""Opening a fight for the window, which makes the best of a damaged file."""

from pathlib import Path

from passado.combat.overrides import Remark
from passado.combat.staging import Retitle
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
        lost = f", and {saved.lost:,} lost" if saved.lost else ""
        copy = new_fight_path(f"{path.stem} salvaged")
        news = (
            f"{damage}. {counted(saved.whole, 'step')} recovered{lost}."
            f" Play goes on in {copy}; the damaged file is as it was."
        )
    fight.do(Remark(text=news[-2000:], secret=True))
    fight.do(Retitle(title=f"{fight.state.title[:60]} (salvaged)"))
    fight.save_as(copy)
    return fight, news
