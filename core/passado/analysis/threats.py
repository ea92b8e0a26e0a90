"""Who could strike a figure next turn, if it ended its move in some hex."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from passado.analysis.odds import attack_odds
from passado.combat.attack import Attack, AttackPlan, AttackPlanner
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import ATTACK, MOVE
from passado.combat.body.held_items import missiles
from passado.combat.maneuvers.move import take_strides
from passado.combat.planning.choose_maneuver import acting, commit
from passado.combat.planning.move_planner import Planner
from passado.combat.planning.reach import arc
from passado.combat.sequence.turns import imagine_turn
from passado.combat.space.line_of_sight import sightline
from passado.combat.space.occupancy import place
from passado.engine.game import Game
from passado.errors import Refused
from passado.geometry import Arc, Hex
from passado.model.figure import Cover, Figure
from passado.model.route import Gait
from passado.model.sheet import Weapon
from passado.model.turn import Stride
from passado.records import record

_LONGEST_REACH = 4
"""The yards past its Move beyond which a foe with no missile is ignored."""


@record
class Danger:
    foe: Figure
    start: Hex
    """Where it would strike from."""
    maneuver: str
    weapon: Weapon
    arc: Arc
    lands: Fraction
    shot: bool
    cover: Cover


def dangers(game: Game, strides: tuple[Stride, ...]) -> Iterator[Danger | None]:
    """Yields each foe's threat to the acting figure after some strides, nearest first.

    Each is worked out as if that foe moved next. None stands for one who could not strike.
    """
    there, mover = game.scratch(), acting(game).id
    if strides:
        place(there, mover, strides[-1].hex, strides[-1].facing)
        there.change_turn(path=there.turn.path + strides)
    if there.turn.maneuver is None:
        commit(there, MOVE, acted=False)
    at, edition = there[mover].hex, EDITION.of(game)
    for foe in sorted(there.state.foes_of(there[mover]), key=lambda foe: foe.hex.distance(at)):
        farthest = edition.move(game, foe) + _LONGEST_REACH + foe.sheet.hexes
        if foe.hex.distance(at) <= farthest or any(True for _ in missiles(foe)):
            yield _danger(imagine_turn(there, foe.id), mover)


def _danger(game: Game, victim: str) -> Danger | None:
    """Returns the acting figure's plain Attack on a victim, or else its likeliest to land."""
    try:
        planner = AttackPlanner(game, Attack(foe=victim))
        plainest = planner.best()
    except Refused:
        return None
    if plainest.refusal:
        return None
    strike = plainest.strike
    found = [_weighed(planner, plainest)]
    if strike.maneuver.id != ATTACK.id:
        honest = [maneuver for maneuver in planner.maneuvers if not maneuver.blows[0].feint]
        behind = _from_behind(game, victim) if strike.mode.melee else None
        for stance in filter(None, (planner, behind)):
            ways = (stance.plan_for(m, strike.weapon, strike.mode) for m in honest)
            found += (_weighed(stance, way) for way in ways if not way.refusal)
    return replace(max(found, key=lambda danger: danger.lands), foe=planner.attacker)


def _from_behind(game: Game, victim: str) -> AttackPlanner | None:
    """Returns a planner for an attack after running to the victim's back hex, or None."""
    figure = game[victim]
    back = figure.hex.neighbor(figure.facing + 3)
    planner = Planner(game, quick=True)
    if planner.figure.hex.distance(back) > max(1, planner.limit):
        return None
    plan = planner.plan([back], Gait.CHEAPEST, figure.facing)
    if plan.refusal or not plan.strides:
        return None
    take_strides(there := game.scratch(), game.turn.figure, plan.strides)
    return AttackPlanner(there, Attack(foe=victim, approach=False))


def _weighed(planner: AttackPlanner, attack_plan: AttackPlan) -> Danger:
    there, strike = planner.after(attack_plan.strides), attack_plan.strike
    foe, shot = there[strike.attacker], not strike.mode.melee
    return Danger(
        foe=planner.attacker,
        start=foe.hex,
        maneuver=strike.maneuver.name,
        weapon=strike.weapon,
        arc=arc(there.state, strike),
        lands=attack_odds(there, strike).lands,
        shot=shot,
        cover=sightline(there.state, foe, there[strike.defender]).cover if shot else Cover.NONE,
    )
