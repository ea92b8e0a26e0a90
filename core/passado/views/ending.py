"""How a fight came out."""

from passado.combat.sequence.fleeing import side_that_escaped
from passado.combat.sequence.joining import takes_part
from passado.combat.sequence.party import Party
from passado.combat.sequence.turns import sides_standing
from passado.model.figure import Figure, Out
from passado.model.state import State
from passado.records import record
from passado.wording import counted, listed


@record
class SideOutcome:
    side: str
    fates: tuple[tuple[str, str], ...]
    """Each fate with its names, such as ("Dead", "Orc 1 and Orc 3"), the worst first."""
    can_be_kept: bool
    """Whether it has survivors, and is not known to be the party’s foe."""


@record
class Ending:
    title: str
    length: str
    sides: tuple[SideOutcome, ...]
    """The outcome for each side. Those that still stand come first."""


_FATES = ("Dead", "Down", "Surrendered", "Got away", "Hurt", "Unhurt")


def _fate(figure: Figure) -> str:
    if figure.fled:
        return "Got away"
    if any(map(figure.has, Out)):
        return "Dead" if figure.has(Out.DEAD) else "Down"
    if figure.out:
        return "Surrendered"
    return "Hurt" if figure.hp < figure.sheet.hp else "Unhurt"


def _side_outcome(state: State, side: str) -> SideOutcome:
    names: dict[str, list[str]] = {fate: [] for fate in _FATES}
    for figure in state.figures.values():
        if figure.side == side and takes_part(figure):
            names[_fate(figure)].append(figure.name)
    fates = tuple((fate, listed(who)) for fate, who in names.items() if who)
    party = Party.of(state)
    ours = side in party.sides or not party.has_players
    return SideOutcome(side, fates, ours and any(fate != "Dead" for fate, _ in fates))


def ending(state: State) -> Ending:
    standing = sides_standing(state)
    sides = dict.fromkeys([*standing, *(f.side for f in state.figures.values() if takes_part(f))])
    title = "The fight is broken off" if standing else "Nobody is left standing"
    if len(standing) == 1 and len(sides) > 1:
        title = f"{standing[0]} wins"
    if escaped := side_that_escaped(state):
        title = f"{escaped} gets away"
    length = f"after {counted(state.fight_seconds, 'second')}"
    return Ending(title, length, tuple(_side_outcome(state, side) for side in sides))
