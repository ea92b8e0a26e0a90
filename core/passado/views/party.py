"""What the GM must know of whose eyes the players have."""

from passado.combat.sides import known_as
from passado.model.figure import Figure
from passado.model.state import State
from passado.wording import listed


def shared_sight(state: State) -> str:
    """A warning, if NPCs who may well be foes count as the party. A few allies need none."""
    sides: dict[str, list[Figure]] = {}
    for figure in (state.figures | state.removed).values():
        if not figure.npc:
            sides.setdefault(figure.side, []).append(figure)
    warnings = []
    for side, players in sides.items():
        npcs = [f for f in state.figures.values() if f.side == side and f.npc and not f.tag.lurks]
        if len(npcs) > (0 if len(sides) > 1 else len(players)):
            who = f"{listed([f.name for f in players])} {'are' if players[1:] else 'is'}"
            warnings.append(
                f"The players see through the eyes of {known_as(npcs)}, "
                f"because {who} on the {side} side too."
            )
    return " ".join(warnings)
