"""The body as a weapon, for techniques that no sheet lists."""

from collections.abc import Iterator

from passado.combat.blows import Bodily
from passado.combat.hands import free_hands
from passado.model.figure import Figure, Hand
from passado.model.sheet import Damage, Mode, Part, Weapon

Arms = Iterator[tuple[Weapon, Mode]]

BOTH_HANDS, ONE_HAND = "Both hands", "One hand"


def skilled(figure: Figure, *skills: str, damage: Damage | None = None) -> Bodily:
    """At reach C, with the best of DX and some skills."""
    known = figure.sheet.skills
    levels = {name: known[name] for name in skills if name in known} | {"DX": figure.sheet.dx}
    name = max(levels, key=levels.__getitem__)
    return Bodily(skill_name=name, skill=levels[name], damage=damage, reach=(0,))


def using(technique: str, part: Part, *modes: Mode) -> Arms:
    weapon = Weapon(id=technique, name=modes[0].skill_name, natural=part, modes=modes)
    return ((weapon, mode) for mode in modes)


def hands_to_use(figure: Figure) -> list[Hand]:
    """A beast with no hands makes do with its jaws, which count as one."""
    plan = figure.sheet.plan
    handed = not plan or any("arm" in own.name.lower() or own.part is Part.HAND for own in plan)
    return free_hands(figure)[: 2 if handed else 1]


def by_hand(technique: str, figure: Figure, mode: Mode) -> Arms:
    usages = (BOTH_HANDS, ONE_HAND) if len(hands_to_use(figure)) == 2 else (ONE_HAND,)
    return using(technique, Part.HAND, *(mode.but(usage=usage) for usage in usages))
