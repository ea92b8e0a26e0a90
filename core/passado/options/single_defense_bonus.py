"""All-Out Defense can buy one better defense against each attack, in place of two."""

from passado.combat.base.maneuver import (
    MANEUVERS,
    DefenseKind,
    Maneuver,
    add_variant,
)
from passado.engine.ruleset import Phase, Rule
from passado.options import BETTER_BATTLES

ONE_AT_PLUS_TWO = Maneuver(
    id="all-out-defense:single",
    name="All-Out Defense",
    variant="One defense at +2",
    summary="+2 to whichever one defense meets each attack.",
    increased=tuple(DefenseKind),
)

RULE = Rule(
    id="single-defense-bonus",
    title="One defense at +2",
    summary="All-Out Defense gains an option: a single defense against each attack, at +2.",
    source=BETTER_BATTLES,
    rulings=(
        "It is chosen with the maneuver; which defense to use is chosen attack by attack.",
        "It allows a step, adds to a retreat, and keeps third edition’s extra parries and blocks.",
    ),
    hooks=(
        MANEUVERS(lambda game, _, offered: add_variant(offered, ONE_AT_PLUS_TWO), Phase.DEPENDENT),
    ),
)
