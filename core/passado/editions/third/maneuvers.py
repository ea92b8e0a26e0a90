"""Third edition's maneuvers."""

from dataclasses import replace

from passado.combat.attacks.attack_modifiers import WILD_SWING_CAP
from passado.combat.base.hooks import Allowance
from passado.combat.base.maneuver import (
    ATTACK,
    DO_NOTHING,
    MOVE,
    Maneuver,
    Pace,
)
from passado.combat.maneuvers.aim_and_concentrate import AIM, CONCENTRATE
from passado.combat.maneuvers.posture import CHANGE_POSTURE
from passado.combat.maneuvers.wait import WAIT
from passado.editions.third.readiness import STEP_AND_READY
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.model.turn import Blow
from passado.records import record


@record(kw_only=True)
class AllOutAttack(Maneuver):
    """Third edition's All-Out Attack, whose bonus to damage is flat."""

    name: str = "All-Out Attack"
    pace: Pace = Pace.CHARGE
    moves_after: bool = False
    blows: tuple[Blow, ...] = (Blow(),)
    one_foe: bool = True
    retreats: bool = False


def _all_out(key: str, variant: str, summary: str) -> AllOutAttack:
    summary += " First 2 hexes or half Move, forward; no defense but PD."
    return AllOutAttack(id=f"all-out-attack:{key}", variant=variant, summary=summary, defenses=())


def round_charge_down(game: Game, figure: Figure, allowance: Allowance) -> Allowance:
    charging = allowance.maneuver.pace is Pace.CHARGE
    return replace(allowance, points=allowance.move // 2) if charging else allowance


MANEUVERS = (
    MOVE,
    replace(ATTACK, name="Step and Attack"),
    Maneuver(
        id="move-and-attack",
        name="Wild Swing",
        summary="A Move, with one blow on the way: at −5 and at most 9, to a random location.",
        pace=Pace.FULL,
        sprints=True,
        blows=(Blow(),),
        skill_cap=WILD_SWING_CAP,
        wild=True,
        to_shoot=0,
        shot_name="Move and shoot",
    ),
    replace(_all_out("determined", "+4 to hit", "One attack at +4."), to_hit=4),
    replace(_all_out("double", "Two attacks", "Two attacks on one foe."), blows=(Blow(), Blow())),
    replace(_all_out("strong", "+2 damage", "One attack, for +2 damage."), strong=True),
    replace(
        _all_out("feint", "Feint and attack", "A feint, then an attack."),
        blows=(Blow(feint=True), Blow()),
    ),
    Maneuver(
        id="all-out-defense:double",
        name="All-Out Defense",
        variant="Two defenses",
        summary="When one defense fails, try a different one. Twice the parries and blocks.",
        second_defense=True,
    ),
    Maneuver(
        id="feint",
        name="Step and Feint",
        summary="A contest of skill, to lower a foe’s defenses against next turn’s attack.",
        blows=(Blow(feint=True),),
    ),
    STEP_AND_READY,
    replace(
        WAIT,
        name="Step and Wait",
        summary="Attack a foe who comes within reach, even in mid-move. Step now or then.",
        pace=Pace.STEP,
    ),
    replace(
        CHANGE_POSTURE,
        name="Change Position",
        summary="One change of position. Getting up from the ground takes two.",
    ),
    replace(
        AIM,
        summary="Aim a missile weapon: no snap shot, and its Accuracy. Defending spoils it.",
        moves_after=False,
    ),
    replace(CONCENTRATE, name="Step and Concentrate"),
    DO_NOTHING,
)
