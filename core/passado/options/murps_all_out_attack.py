"""All-Out Attack as MURPS has it: three options, and half Move in any direction."""

from dataclasses import replace

from passado.combat.base.maneuver import MANEUVERS, Maneuver, Pace, substitute
from passado.engine.ruleset import Phase, Rule
from passado.model.turn import Blow
from passado.options import MURPS


def _option(variant: str, summary: str) -> Maneuver:
    return Maneuver(
        id=f"all-out-attack:{variant.lower()}",
        name="All-Out Attack",
        variant=variant,
        summary=f"{summary} Half Move; no defense.",
        pace=Pace.HALF,
        awaitable=True,
        blows=(Blow(),),
        one_foe=True,
        defenses=(),
        retreats=False,
    )


OPTIONS = (
    replace(_option("Determined", "+4 to hit, or +1 with a missile."), to_hit=4, to_shoot=1),
    replace(_option("Double", "Two attacks on one foe."), blows=(Blow(), Blow())),
    replace(_option("Strong", "+2 damage, or +1 a die."), strong=True),
)

RULE = Rule(
    id="murps-all-out-attack",
    title="MURPS All-Out Attack",
    summary="Give up all defense for +4 to hit, two attacks or more damage, with half Move.",
    source=MURPS,
    rulings=(
        "Half Move rounds up, and goes in any direction, before or after the blow.",
        "Strong takes the larger of +2 and +1 a die. There is no Feint option.",
        "With a missile there is only Determined, at +1.",
    ),
    hooks=(MANEUVERS(lambda game, _, offered: substitute(offered, OPTIONS), Phase.REMOVE),),
)
