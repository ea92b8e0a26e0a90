"""Shooting, aiming first, and where to do it from."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from passado.combat.attacks.attack_modifiers import attack_target
from passado.combat.body.ammunition import magazine, ready_missiles
from passado.combat.body.holds import ways_out
from passado.combat.maneuvers.aim_and_concentrate import AIM
from passado.combat.maneuvers.move import Move
from passado.combat.space.line_of_sight import sightline
from passado.combat.space.occupancy import can_cross, hindrance, obstacle
from passado.conditions.aiming import aim_of
from passado.geometry import Arc, Hex, arc_of, direction_to
from passado.model.figure import Cover, Figure
from passado.model.sheet import Part, Weapon
from passado.tactics.attack_command import plan_of
from passado.tactics.attack_value import expectation
from passado.tactics.choose_attack import Assault, Blow, assault_on
from passado.tactics.context import Mind, Plan, taking
from passado.tactics.danger import Danger
from passado.tactics.distances import land_of
from passado.tactics.routes import best_move

_MOST_MARKS = 4
_LONGEST_AIM = 3
_KEEPING_AIM = 3
"""How many times better another mark must be, for an aim to be given up."""
_LONGEST_RELOAD = 2
"""Seconds. A longer one counts for no more, since the fight will not wait for a perfect shot."""
_TOO_NEAR = 6
_MOST_SPOTS = 8
_RUNS_TO_COVER = 2
_FARTHEST_COVER = 10
_WORTH_A_SHOT = 0.004


def can_part_with(figure: Figure, weapon: Weapon) -> bool:
    """Nobody throws away its only weapon."""
    others = (w for w in figure.sheet.weapons if w is not weapon and w.id not in figure.lost)
    spare = any(w.modes and not (w.natural or w.is_shield) for w in others)
    return spare or not any(mode.melee for mode in weapon.modes)


def _shots(mind: Mind, danger: Danger) -> Iterator[tuple[Assault, Blow]]:
    me, aim, state = mind.me, aim_of(mind.me), mind.game.state
    seen = (foe for foe in mind.foes if sightline(state, me, foe).cover is not Cover.FULL)
    marks = [foe for foe, _ in zip(seen, range(_MOST_MARKS), strict=False)]
    marks += [foe for foe in mind.foes if aim and foe.id == aim.foe and foe not in marks]
    for foe in marks:
        if assault := assault_on(mind, foe, danger):
            arms = assault.arms(melee=False)
            arms = [(w, m) for w, m in arms if not m.missile.thrown or can_part_with(me, w)]
            yield from ((assault, blow) for blow in assault.plain(arms))


def _aimed_for(mind: Mind, foe: Figure) -> int:
    """Seconds."""
    aim = aim_of(mind.me)
    return aim.turns if aim and aim.foe == foe.id else 0


def _aiming(mind: Mind, foe: Figure) -> tuple[Plan, Mind] | None:
    me = mind.me
    if mind.threats or not mind.maneuver(AIM.id) or _aimed_for(mind, foe) >= _LONGEST_AIM:
        return None
    plan = Plan(
        commands=(taking(AIM.id, foe.id),),
        words=f"aim at {foe.name}",
        reason="the shot is worth a second more",
        foe=foe.id,
    )
    if arc_of(me.hex, me.facing, foe.hex) is not Arc.FRONT:
        plan = plan.after("turn", Move(facing=direction_to(me.hex, foe.hex)))
    aimed = mind.after(*plan.commands)
    return (plan, aimed) if aimed else None


def shoot(mind: Mind, danger: Danger) -> Plan | None:
    """Or aim, if that gives more harm for each second that the shot takes in all."""
    if not ready_missiles(mind.game, mind.me):
        return None
    shots = list(_shots(mind, danger))
    if not shots:
        return _aim_at_long_range(mind)

    def promise(shot: tuple[Assault, Blow]) -> float:
        return shot[1].worth * (_KEEPING_AIM if _aimed_for(mind, shot[0].foe) else 1)

    assault, blow = max(shots, key=promise)
    holds = magazine(blow.strike.weapon)
    reload = min(holds.reload, _LONGEST_RELOAD) if holds and holds.shots == 1 else 0
    seconds = 1 + _aimed_for(mind, assault.foe) + reload
    if aiming := _aiming(mind, assault.foe):
        aimed = attack_target(aiming[1].game, blow.strike).value
        later = expectation(blow.there, blow.strike, aimed, blow.score)
        if later / (seconds + 1) > blow.worth / seconds:
            return replace(aiming[0], worth=later / 2)
    plan = plan_of(assault.polished(blow))
    return plan if plan.worth >= _WORTH_A_SHOT else None


def _aim_at_long_range(mind: Mind) -> Plan | None:
    """At a foe too hard to hit without, if one second of it would do."""
    foe = mind.foes[0]
    aiming = None if _aimed_for(mind, foe) else _aiming(mind, foe)
    if aiming is None:
        return None
    plan, aimed = aiming
    aimed.game.change_turn(maneuver=None, acted=False, path=())
    next_turn = Mind(aimed.game, (foe.id,))
    return plan if next(_shots(next_turn, Danger(next_turn)), None) else None


def _exposure(mind: Mind, at: Hex) -> float:
    """The share of it that the nearest shooter would see."""
    line = sightline(mind.game.state, mind.shooters[0], mind.me.but(hex=at))
    return (len(line.exposed) + len(line.half_exposed) / 2) / len(Part)


def to_cover(mind: Mind) -> Plan | None:
    """For a shooter who is in the open under fire: somewhere that it can still shoot from."""
    me, land = mind.me, land_of(mind.game.state)
    wary = mind.temper.takes_cover and mind.shooters and not (mind.threats or aim_of(me))
    if not wary or mind.turn.path or not me.posture.upright or _exposure(mind, me.hex) < 1:
        return None
    state, enemy = mind.game.state, mind.shooters[0].hex
    farthest = min(_RUNS_TO_COVER * mind.edition.move(mind.game, me), _FARTHEST_COVER)

    def screened(at: Hex) -> bool:
        ahead = at.neighbor(direction_to(at, enemy))
        return not (obstacle(state, at) or can_cross(state, at, ahead))

    around = sorted(me.hex.within(farthest), key=me.hex.distance)
    spots = [at for at in around if at.distance(mind.foes[0].hex) > _TOO_NEAR and screened(at)]
    for at in spots[:_MOST_SPOTS]:
        sheltered = _exposure(mind, at) < 1 and land.sees(at, enemy)
        near = sheltered and land.walk(me.hex, at) <= farthest
        if near and (move := best_move(mind, partial(land.walk, goal=at), enemy)):
            words = "take cover" if move.waypoints[-1] == at else "run for cover"
            return Plan(commands=(move,), words=words, reason="under fire in the open")
    return None


def stepping_back(mind: Mind) -> Move | None:
    """Away from a foe who is closing in, for one who keeps its distance."""
    me, foe = mind.me, mind.foes[0]
    pressed = mind.temper.shuns_melee and mind.yards_to(foe) <= _TOO_NEAR
    if not pressed or mind.turn.path or not me.posture.upright or aim_of(me):
        return None

    def room(at: Hex) -> int:
        return min(at.distance(each.hex) for each in mind.foes)

    free = (at for at in ways_out(me) if not hindrance(mind.game.state, me.hex, at, me.id))
    at = max([me.hex, *free], key=room)
    return None if at == me.hex else Move(waypoints=(at,), facing=direction_to(at, foe.hex))
