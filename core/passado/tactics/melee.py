"""The best blow within reach, with a step round the foe's side if that helps."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.base.maneuver import ATTACK, Pace
from passado.combat.body.holds import ways_out
from passado.combat.maneuvers.move import Move
from passado.combat.planning.move_planner import extra_movement
from passado.combat.space.occupancy import hindrance
from passado.conditions.grappled import GRAPPLING
from passado.geometry import Arc, arc_of
from passado.model.figure import Figure
from passado.tactics.attack_command import plan_of
from passado.tactics.choose_attack import EFFORT, Assault, Blow, assault_on
from passado.tactics.context import Mind, Plan
from passado.tactics.danger import Danger
from passado.tactics.facing import EXPOSED, best_facing, turn_about
from passado.tactics.temperament import can_spare_effort

_MOST_FOES = 3
_ARCS = {Arc.FRONT: 0, Arc.LEFT: 1, Arc.RIGHT: 1, Arc.BACK: 2}
_FINISHING = 1.3


def _plain(mind: Mind, foe: Figure, danger: Danger) -> Iterator[tuple[Assault, Blow]]:
    assault = assault_on(mind, foe, danger)
    if assault is None:
        return
    arms = assault.arms(melee=True)
    proper = [pair for pair in arms if not (pair[0].natural or pair[0].is_shield)]
    blows = assault.plain(proper)
    # Fists and feet are for those who have nothing better, or no room to use it.
    if mind.me.has(GRAPPLING) or (not blows and (not proper or mind.yards_to(foe) <= 1)):
        blows += assault.plain([pair for pair in arms if pair not in proper])
    yield from ((assault, blow) for blow in blows)


def _steps(mind: Mind, foe: Figure) -> Iterator[tuple[str, Move]]:
    """About to face the others too, round toward the foe's back, or out to full reach."""
    me, reach = mind.me, mind.reach
    if mind.turn.path or mind.turn.acted or not mind.open_to(ATTACK) or me.posture.sprawled:
        return
    if len(mind.threats) > 1 and mind.yards_to(foe) <= reach and (turn := turn_about(mind, foe)):
        yield "turn", turn
    now = _ARCS[arc_of(foe.hex, foe.facing, me.hex)] if mind.yards_to(foe) <= reach else 0
    for at in ways_out(me):
        yards = at.distance(foe.hex)
        if not 0 < yards <= reach:
            continue
        flanks = _ARCS[arc_of(foe.hex, foe.facing, at)] > now
        backs = mind.temper.shuns_melee and yards > mind.yards_to(foe)
        if (flanks or backs) and not hindrance(mind.game.state, me.hex, at, me.id):
            step = Move(waypoints=(at,), facing=best_facing(mind, at, foe))
            yield "step round the flank" if flanks else "step back", step


def _score(mind: Mind, danger: Danger, blow: Blow) -> float:
    me, foe = blow.there[mind.me.id], blow.there[blow.strike.defender]
    others = (other for other in mind.threats if other.id != foe.id and other.hex != me.hex)
    exposed = ((EXPOSED[arc_of(me.hex, me.facing, other.hex)], other) for other in others)
    risk = sum(share * danger.unguarded(other) for share, other in exposed if share)
    room = 0.01 * me.hex.distance(foe.hex) * mind.temper.shuns_melee
    worth = blow.worth * (_FINISHING if foe.hp < foe.sheet.hp and blow.worth > 0 else 1)
    return worth + room - risk


def _promising(blow: Blow, best: Blow) -> bool:
    damage = blow.strike.mode.damage
    return blow.worth > 0.7 * best.worth or (damage is not None and damage.type == "imp")


def melee(mind: Mind, danger: Danger) -> Plan | None:
    farthest = mind.reach + (mind.edition.move(mind.game, mind.me) + 1) // 2 + 1
    near = [foe for foe in mind.foes if mind.yards_to(foe) <= farthest]
    bound = [foe for foe in near if mind.turn.blows and foe.id == mind.turn.blows[0].foe]
    # Nobody leaves a foe at hand to charge another.
    near = [foe for foe in near if mind.yards_to(foe) <= mind.reach + 1] or near[:2]
    found: list[tuple[Assault, Blow, str, tuple[Move, ...]]] = []
    for foe in bound or near[:_MOST_FOES]:
        found += [(*way, "", ()) for way in _plain(mind, foe, danger)]
        for words, step in _steps(mind, foe):
            if stepped := mind.after(step):
                found += [(*way, words, (step,)) for way in _plain(stepped, foe, danger)]
    if mind.me.has(GRAPPLING):
        # A step would give up its hold.
        found = [way for way in found if not (way[1].moves or way[3])] or found
    found.sort(key=lambda way: -_score(mind, danger, way[1]))
    # The next best may still win, if it is close or can reach the vitals.
    found[1:] = [way for way in found[1:2] if _promising(way[1], found[0][1])]
    best = [(assault.polished(blow), words, moves) for assault, blow, words, moves in found]
    if not best:
        return None
    blow, words, moves = max(best, key=lambda way: _score(mind, danger, way[0]))
    return plan_of(blow).after(words, *moves)


def dashing(mind: Mind, danger: Danger) -> Plan | None:
    """A proper blow at a foe who is just too far off for one."""
    beyond = mind.yards_to(mind.foes[0]) - mind.reach
    if beyond != 2 or mind.turn.path or not can_spare_effort(mind.me):
        return None
    boost = extra_movement(mind.game)
    dashed = boost and mind.after(boost[0].command)
    plan = dashed and melee(dashed, danger)
    strike = plan.strike if plan else None
    if not (boost and plan and strike) or strike.feint or strike.maneuver.pace is not Pace.STEP:
        return None
    return replace(plan.after(boost[0].label.lower(), boost[0].command), worth=plan.worth - EFFORT)
