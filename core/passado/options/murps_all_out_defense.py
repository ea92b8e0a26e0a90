"""All-Out Defense as MURPS has it: +2 to one named defense, and half Move with any of them."""

from passado.combat.base.maneuver import (
    MANEUVERS,
    DefenseKind,
    Maneuver,
    Pace,
    substitute,
)
from passado.engine.ruleset import Phase, Rule
from passado.options import MURPS

OPTIONS = tuple(
    Maneuver(
        id=f"all-out-defense:{kind}",
        name="All-Out Defense",
        variant=f"+2 {kind.title()}",
        summary=f"+2 to {kind.title()} until the next turn, with half Move.",
        pace=Pace.HALF,
        increased=(kind,),
    )
    for kind in DefenseKind
)

RULE = Rule(
    id="murps-all-out-defense",
    title="MURPS All-Out Defense",
    summary="Name Dodge, Parry or Block, and have +2 to it until the next turn, with half Move.",
    source=MURPS,
    rulings=("There is no double defense.",),
    hooks=(MANEUVERS(lambda game, _, offered: substitute(offered, OPTIONS), Phase.REMOVE),),
)
