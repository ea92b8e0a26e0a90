"""Whose sight the players share, in words for the GM."""

from passado.combat.sequence.party import Party, all_sides
from passado.combat.sequence.sides import known_as
from passado.model.figure import Figure
from passado.model.state import State
from passado.wording import listed


def side_choices(state: State) -> dict[str, str]:
    """Returns each side's name with who is on it, by side."""
    members = {side: [f for f in state.everyone if f.side == side] for side in all_sides(state)}
    return {side: f"{side}: {known_as(figures)}" for side, figures in members.items()}


def shared_sight(state: State) -> str:
    """Returns a warning if the players see nothing, or if likely foes count as the party."""
    party = Party.of(state)
    if not party.exists:
        return "The players see nothing yet. Mark player characters, or choose a side’s view."
    sides: dict[str, list[Figure]] = {}
    for figure in (state.figures | state.removed).values():
        if not figure.npc and figure.tag.home in ("", figure.side):
            sides.setdefault(figure.side, []).append(figure)
    warnings = []
    for side, players in sides.items():
        npcs = [f for f in state.figures.values() if f.side == side and f.npc and party.has(f)]
        if len(npcs) > (0 if len(sides) > 1 else len(players)):
            who = f"{listed([f.name for f in players])} {'are' if players[1:] else 'is'}"
            warnings.append(
                f"The players see through the eyes of {known_as(npcs)}, "
                f"because {who} on the {side} side too."
            )
    return " ".join(warnings)
