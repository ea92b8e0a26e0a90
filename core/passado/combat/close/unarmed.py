"""The body as a weapon, for techniques that no sheet lists."""

from collections.abc import Iterator, Sequence

from passado.combat.base.attack_types import BodyMode
from passado.combat.body.body_types import has_hands
from passado.conditions.grappled import free_hands
from passado.model.figure import Figure, Hand
from passado.model.sheet import Damage, Mode, Part, Weapon

Arms = Iterator[tuple[Weapon, Mode]]

BOTH_HANDS, ONE_HAND = "Both hands", "One hand"


def skilled(figure: Figure, *skills: str, damage: Damage | None = None) -> BodyMode:
    """Returns a mode at reach C that uses the best of DX and some skills."""
    known = figure.sheet.skills
    levels = {name: known[name] for name in skills if name in known} | {"DX": figure.sheet.dx}
    name = max(levels, key=levels.__getitem__)
    return BodyMode(skill_name=name, skill=levels[name], damage=damage, reach=(0,))


def using(technique: str, part: Part, *modes: Mode) -> Arms:
    """Yields each mode, paired with a natural weapon that is made up for a technique."""
    weapon = Weapon(id=technique, name=modes[0].skill_name, natural=part, modes=modes)
    return ((weapon, mode) for mode in modes)


def hands_to_use(figure: Figure) -> Sequence[Hand]:
    """Returns the hands that are free to grapple. A beast's jaws count as its main hand alone."""
    free = free_hands(figure)
    return free if has_hands(figure.sheet) else [hand for hand in free if hand == "main"]


def by_hand(technique: str, figure: Figure, mode: Mode) -> Arms:
    """Yields the ways to make a technique with one hand or both, or with a handless body."""
    if not has_hands(figure.sheet):
        return using(technique, Part.TORSO, mode)
    usages = (BOTH_HANDS, ONE_HAND) if len(hands_to_use(figure)) == 2 else (ONE_HAND,)
    return using(technique, Part.HAND, *(mode.but(usage=usage) for usage in usages))


def grasp_bars(figure: Figure) -> Iterator[str]:
    if not has_hands(figure.sheet) and not hands_to_use(figure):
        yield "it has nothing else to take hold with"
