"""Wait as MURPS has it: any maneuver can be held, and its movement taken now or later."""

from dataclasses import replace

from passado.combat.base.maneuver import DO_NOTHING, MANEUVERS, Maneuver, Maneuvers, Pace
from passado.combat.maneuvers.wait import WAIT
from passado.engine.game import Game
from passado.engine.ruleset import Phase, Rule
from passado.options import MURPS


def _widened(maneuver: Maneuver) -> Maneuver:
    if maneuver.id == WAIT.id:
        # How far it may go is checked against the maneuver that it then prepares.
        return replace(maneuver, pace=Pace.FULL, moves_after=False)
    return replace(maneuver, awaitable=maneuver.id != DO_NOTHING.id)


def widen_wait(game: Game, _: None, offered: Maneuvers) -> Maneuvers:
    return tuple(map(_widened, offered))


RULE = Rule(
    id="murps-wait",
    title="MURPS Wait",
    summary="Hold any maneuver for a named trigger, and take its movement either at once or then.",
    source=MURPS,
    rulings=(
        "Moving at all before the Wait gives up the rest of that movement.",
        "An All-Out Attack costs its defenses when it is triggered, or at once after moving early.",
    ),
    hooks=(MANEUVERS(widen_wait, Phase.CAP),),
)
