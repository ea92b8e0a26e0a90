"""Parrying with empty hands, where the best skill depends on the blow and on the hands free."""

from passado.combat.base.attack_types import Defense
from passado.conditions.grappled import free_hands
from passado.editions.fourth import derived
from passado.model.figure import Figure
from passado.model.target import Target
from passado.records import record

_AGAINST_A_SWING = -3
_NIMBLE_RETREAT = ("Boxing", *derived.MARTIAL_ARTS)


@record
class BareParry:
    skill: str
    change: int
    """The change to the sheet's Parry for using this skill."""
    swing_penalty: int
    retreat_bonus: int

    def applied_to(self, target: Target) -> Target:
        target = target.plus(self.change, f"parrying with {self.skill}")
        return target.plus(self.swing_penalty, "bare hand against a swing")


def bare_parry(figure: Figure, defense: Defense) -> BareParry | None:
    """Returns the best way to make a bare-handed parry, or None for any other defense."""
    if not (defense.weapon and defense.weapon.natural and defense.mode and defense.mode.parry):
        return None
    swung = defense.strike.weapon.natural is None and defense.strike.mode.swung
    return best_bare_parry(figure, defense.mode.parry, swung=swung, retreat=defense.retreat)


def best_bare_parry(figure: Figure, on_sheet: int, *, swung: bool, retreat: bool) -> BareParry:
    """Returns the best skill that a figure's free hands allow, given its sheet's bare Parry."""
    parries = derived.bare_parries(figure.sheet)
    # A sheet from another tool gives a punch the Parry of a striking skill, and none for grappling.
    counted = parries
    if on_sheet < max(parries.values()):
        counted = {name: score for name, score in parries.items() if name not in derived.GRAPPLING}
    best_counted = max(counted.values())
    both_hands = len(free_hands(figure)) == 2
    ways = (
        BareParry(
            skill=name,
            change=score - (best_counted if name in counted else on_sheet),
            swing_penalty=_AGAINST_A_SWING if swung and name not in derived.MARTIAL_ARTS else 0,
            retreat_bonus=3 if name in _NIMBLE_RETREAT else 1,
        )
        for name, score in parries.items()
        if both_hands or name not in derived.TWO_HANDED_PARRIES
    )
    return max(
        ways,
        key=lambda way: way.change + way.swing_penalty + (way.retreat_bonus if retreat else 0),
    )
