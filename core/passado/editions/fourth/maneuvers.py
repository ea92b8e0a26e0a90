"""Fourth edition's maneuvers."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.base.attack_types import Strike
from passado.combat.base.maneuver import (
    ATTACK,
    DO_NOTHING,
    MOVE,
    DefenseKind,
    Maneuver,
    Pace,
)
from passado.combat.body.held_items import wielded
from passado.combat.maneuvers.aim_and_concentrate import (
    AIM,
    CONCENTRATE,
    foes_in_sight,
    turns_running,
)
from passado.combat.maneuvers.posture import CHANGE_POSTURE
from passado.combat.maneuvers.ready import READY
from passado.combat.maneuvers.wait import WAIT
from passado.combat.space.occupancy import distance
from passado.conditions.concentrating import TurnsSpent
from passado.conditions.critical_results import GUARD_DOWN
from passado.editions.fourth import body
from passado.engine.game import Game
from passado.engine.questions import Option
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.turn import Blow
from passado.wording import signed

EVALUATING = EffectType("evaluating", TurnsSpent)
_MOST_EVALUATION = 3


class MoveAndAttack(Maneuver):
    """Fourth edition's Move and Attack, in which a bulky weapon shoots worse."""


def _worth_studying(game: Game, figure: Figure) -> Iterator[Option]:
    longest = max((max(mode.reach) for _, mode in wielded(figure)), default=0)
    for foe in foes_in_sight(game, figure):
        if distance(figure, foe) <= body.move(figure) + longest:
            yield Option(id=foe.id, label=foe.name)


def _evaluate(game: Game, figure_id: str, foe: str) -> None:
    turns = min(turns_running(game[figure_id], EVALUATING, foe), _MOST_EVALUATION)
    label, ends = f"evaluating {signed(turns)}", game[figure_id].through_next_turn()
    game.add_effect(
        figure_id, EVALUATING.make({"turns": turns, "foe": foe}, label=label, ends=ends)
    )
    working = f"{signed(turns)} to attack or feint next turn"
    game.note(f"{game[figure_id].name} sizes up {game[foe].name}.", figure_id, working=working)


def evaluation(game: Game, strike: Strike) -> int:
    spent = EVALUATING.of(game[strike.attacker])
    if spent is None or spent["foe"] != strike.defender:
        return 0
    return spent["turns"] * (2 if game[strike.defender].has(GUARD_DOWN) else 1)


_ALL_OUT = Maneuver(
    id="",
    name="All-Out Attack",
    summary="",
    pace=Pace.CHARGE,
    moves_after=False,
    awaitable=True,
    blows=(Blow(),),
    one_foe=True,
    defenses=(),
    retreats=False,
)


def _all_out(variant: str, summary: str) -> Maneuver:
    summary += " Half Move, forward; no defense."
    return replace(
        _ALL_OUT, id=f"all-out-attack:{variant.lower()}", variant=variant, summary=summary
    )


MANEUVERS = (
    MOVE,
    ATTACK,
    MoveAndAttack(
        id="move-and-attack",
        name="Move and Attack",
        summary="Full Move, and a blow at −4 and at most 9, or a shot at −2 or Bulk. No parry or "
        "retreat afterward.",
        pace=Pace.FULL,
        blows=(Blow(),),
        to_hit=-4,
        skill_cap=9,
        to_shoot=-2,
        defenses=(DefenseKind.DODGE, DefenseKind.BLOCK),
        retreats=False,
    ),
    replace(_all_out("Determined", "+4 to hit, or +1 with a missile."), to_hit=4, to_shoot=1),
    replace(_all_out("Double", "Two attacks on one foe."), blows=(Blow(), Blow())),
    replace(_all_out("Strong", "+2 damage, or +1 a die."), strong=True),
    replace(_all_out("Feint", "A feint, then an attack."), blows=(Blow(feint=True), Blow())),
    *(
        Maneuver(
            id=f"all-out-defense:{kind}",
            name="All-Out Defense",
            variant=f"+2 {kind.title()}",
            summary=f"+2 to {kind.title()} until the next turn.",
            pace=Pace.HALF if kind is DefenseKind.DODGE else Pace.STEP,
            increased=(kind,),
        )
        for kind in DefenseKind
    ),
    Maneuver(
        id="all-out-defense:double",
        name="All-Out Defense",
        variant="Double",
        summary="When one defense fails, try a different one.",
        second_defense=True,
    ),
    Maneuver(
        id="feint",
        name="Feint",
        summary="A contest of skill, to lower a foe’s defenses against next turn’s attack.",
        blows=(Blow(feint=True),),
        awaitable=True,
    ),
    READY,
    WAIT,
    CHANGE_POSTURE,
    Maneuver(
        id="evaluate",
        name="Evaluate",
        summary="Study a foe: +1 a turn, up to +3, on the next attack or feint.",
        bar=lambda game, f: None if any(_worth_studying(game, f)) else "no foe is near enough",
        choices=_worth_studying,
        perform=_evaluate,
    ),
    AIM,
    CONCENTRATE,
    DO_NOTHING,
)
