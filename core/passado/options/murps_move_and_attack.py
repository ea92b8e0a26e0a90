"""Move and Attack as MURPS has it: a poor blow on the run, at no cost in defenses."""

from passado.combat.base.maneuver import MANEUVERS, Maneuver, Pace, substitute
from passado.engine.ruleset import Phase, Rule
from passado.model.turn import Blow
from passado.options import MURPS

ON_THE_RUN = Maneuver(
    id="move-and-attack",
    name="Move and Attack",
    summary="Full Move, and an attack at −4 and at most 9.",
    pace=Pace.FULL,
    blows=(Blow(),),
    to_hit=-4,
    skill_cap=9,
    to_shoot=-4,
    shot_cap=9,
)

RULE = Rule(
    id="murps-move-and-attack",
    title="MURPS Move and Attack",
    summary="Move fully and attack at −4, with skill capped at 9, keeping every defense.",
    source=MURPS,
    rulings=(
        "The cap of 9 comes after every other modifier.",
        "A missile takes the same −4 and cap, and no Bulk.",
    ),
    hooks=(
        MANEUVERS(
            lambda game, _, offered: substitute(offered, [ON_THE_RUN]),
            Phase.REMOVE,
        ),
    ),
)
