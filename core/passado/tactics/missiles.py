"""Shooting, aiming first, and where to do it from."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from passado.combat.attacks.attack_modifiers import attack_target
from passado.combat.body.ammunition import magazine, ready_missiles, shots_left
from passado.combat.body.holds import ways_out
from passado.combat.maneuvers.aim_and_concentrate import AIM
from passado.combat.maneuvers.move import Move
from passado.combat.maneuvers.quick_loading import quick_loads, ways_to_load_quickly
from passado.combat.space.line_of_sight import view_of
from passado.combat.space.occupancy import can_cross, hindrance, obstacle
from passado.conditions.aiming import aim_of
from passado.engine.command import Action
from passado.geometry import Arc, Hex, arc_of, direction_to
from passado.model.figure import Cover, Figure
from passado.model.sheet import Part, Weapon
from passado.tactics.attack_command import plan_of
from passado.tactics.attack_value import expected_harm
from passado.tactics.choose_attack import AttackCandidate, AttackSearch, attack_search_for
from passado.tactics.context import Context, TurnPlan, maneuver_command
from passado.tactics.danger import RiskEstimate
from passado.tactics.distances import distances_for
from passado.tactics.routes import best_move

_MOST_MARKS = 4
_NEAREST = 10
_LONGEST_AIM = 3
_KEEPING_AIM = 3
"""How many times better another target must be, for an aim to be given up."""
_LONGEST_RELOAD = 2
"""The most seconds that a reload counts for, since the fight will not wait for a perfect shot."""
_WORTH_HURRYING = 10
"""The least score at which a roll to load quickly is worth the turn that it risks."""
_TOO_NEAR = 6
_MOST_SPOTS = 8
_RUNS_TO_COVER = 2
_FARTHEST_COVER = 10
_WORTH_A_SHOT = 0.004


def can_throw_away(figure: Figure, weapon: Weapon) -> bool:
    """Returns whether a figure can throw a weapon, which it cannot if that is its only melee
    weapon.
    """
    others = (w for w in figure.sheet.weapons if w is not weapon and w.id not in figure.lost)
    spare = any(w.modes and not (w.natural or w.is_shield) for w in others)
    return spare or not any(mode.melee for mode in weapon.modes)


def _marks(context: Context) -> list[Figure]:
    """Returns the nearest foes in its line of fire. It looks far afield only for the first."""

    def in_line(foe: Figure) -> bool:
        return view_of(context.game.state.battlefield, context.me, foe).cover is not Cover.FULL

    near, far = context.foes[:_NEAREST], context.foes[_NEAREST:]
    return [*islice(filter(in_line, near), _MOST_MARKS)] or [*islice(filter(in_line, far), 1)]


def _shots(
    context: Context, danger: RiskEstimate
) -> Iterator[tuple[AttackSearch, AttackCandidate]]:
    me, aim, marks = context.me, aim_of(context.me), _marks(context)
    marks += [foe for foe in context.foes if aim and foe.id == aim.foe and foe not in marks]
    for foe in marks:
        if search := attack_search_for(context, foe, danger):
            arms = search.arms(melee=False)
            arms = [(w, m) for w, m in arms if not m.missile.thrown or can_throw_away(me, w)]
            yield from ((search, blow) for blow in search.plain(arms))


def _aimed_for(context: Context, foe: Figure) -> int:
    """Returns the seconds that it has aimed at a foe."""
    aim = aim_of(context.me)
    return aim.turns if aim and aim.foe == foe.id else 0


def _aiming(context: Context, foe: Figure) -> tuple[TurnPlan, Context] | None:
    me = context.me
    if context.threats or not context.maneuver(AIM.id) or _aimed_for(context, foe) >= _LONGEST_AIM:
        return None
    plan = TurnPlan(
        commands=(maneuver_command(AIM.id, foe.id),),
        words=f"aim at {foe.name}",
        reason="aiming first gives a better chance to hit",
        foe=foe.id,
    )
    if arc_of(me.hex, me.facing, foe.hex) is not Arc.FRONT:
        plan = plan.after("turn", Move(facing=direction_to(me.hex, foe.hex)))
    aimed = context.after(*plan.commands)
    return (plan, aimed) if aimed else None


def shoot(context: Context, danger: RiskEstimate) -> TurnPlan | None:
    """Returns a plan to shoot, or to aim if that gives more harm for each second, or None."""
    if not ready_missiles(context.game, context.me):
        return None
    shots = list(_shots(context, danger))
    if not shots:
        return _aim_at_long_range(context)

    def promise(shot: tuple[AttackSearch, AttackCandidate]) -> float:
        return shot[1].worth * (_KEEPING_AIM if _aimed_for(context, shot[0].foe) else 1)

    search, blow = max(shots, key=promise)
    holds = magazine(blow.strike.weapon)
    reload = 0
    if holds and holds.shots == 1:
        ways = ways_to_load_quickly(context.game, context.me, blow.strike.weapon)
        saved = sum(way.target.value >= _WORTH_HURRYING for way in ways)
        reload = max(0, min(holds.reload - saved, _LONGEST_RELOAD))
    seconds = 1 + _aimed_for(context, search.foe) + reload
    if blow.worth <= 0 and blow.strike.mode.spread:
        return None
    if aiming := _aiming(context, search.foe):
        aimed = attack_target(aiming[1].game, blow.strike).value
        later = expected_harm(blow.there, blow.strike, aimed, blow.score)
        if later / (seconds + 1) > blow.worth / seconds:
            return replace(aiming[0], worth=later / 2)
    plan = plan_of(search.improved(blow))
    return plan if plan.worth >= _WORTH_A_SHOT else None


def use_power(context: Context, danger: RiskEstimate) -> TurnPlan | None:
    """Returns a plan for a ranged attack of its own body, such as a breath, or None."""
    if not any(weapon.natural for weapon, _ in ready_missiles(context.game, context.me)):
        return None
    shots = [shot for shot in _shots(context, danger) if shot[1].strike.weapon.natural]
    search, blow = max(shots, key=lambda shot: shot[1].worth, default=(None, None))
    return plan_of(search.improved(blow)) if search and blow and blow.worth > 0 else None


def quick_load(context: Context, weapon: Weapon) -> Action | None:
    """Returns a roll that is likely to save a second of loading an empty weapon, or None."""
    if shots_left(context.me, weapon) != 0:
        return None
    offered = (each for each in quick_loads(context.game, context.me) if not each.reason)
    return next((each for each in offered if (each.score or 0) >= _WORTH_HURRYING), None)


def _aim_at_long_range(context: Context) -> TurnPlan | None:
    """Returns a plan to aim at a foe too hard to hit unaimed, if one second would do, or None."""
    foe = context.foes[0]
    aiming = None if _aimed_for(context, foe) else _aiming(context, foe)
    if aiming is None:
        return None
    plan, aimed = aiming
    aimed.game.change_turn(maneuver=None, acted=False, path=())
    next_turn = Context(aimed.game, (foe.id,))
    return plan if next(_shots(next_turn, RiskEstimate(next_turn)), None) else None


def _exposure(context: Context, at: Hex) -> float:
    """Returns the share of its body that the nearest shooter would see in a hex."""
    line = view_of(context.game.state.battlefield, context.shooters[0], context.me.but(hex=at))
    return (len(line.exposed) + len(line.half_exposed) / 2) / len(Part)


def to_cover(context: Context) -> TurnPlan | None:
    """Returns a plan for a shooter in the open to reach cover that it can shoot from, or None.

    One who is hidden has nothing to fear yet, and shoots first.
    """
    me, distances = context.me, distances_for(context.game.state)
    wary = context.weights.takes_cover and context.shooters and not me.tag.hidden
    wary = wary and not (context.threats or aim_of(me))
    if not wary or context.turn.path or not me.posture.upright or _exposure(context, me.hex) < 1:
        return None
    state, enemy = context.game.state, context.shooters[0].hex
    farthest = min(_RUNS_TO_COVER * context.edition.move(context.game, me), _FARTHEST_COVER)

    def screened(at: Hex) -> bool:
        ahead = at.neighbor(direction_to(at, enemy))
        return not (obstacle(state, at) or can_cross(state, at, ahead))

    around = sorted(me.hex.within(farthest), key=me.hex.distance)
    spots = (at for at in around if at.distance(context.foes[0].hex) > _TOO_NEAR and screened(at))
    for at in islice(spots, _MOST_SPOTS):
        sheltered = _exposure(context, at) < 1 and distances.sees(at, enemy)
        near = sheltered and distances.walk(me.hex, at) <= farthest
        if near and (move := best_move(context, partial(distances.walk, goal=at), enemy)):
            words = "take cover" if move.waypoints[-1] == at else "run for cover"
            reason = f"{context.shooters[0].name} has a clear shot at it"
            return TurnPlan(commands=(move,), words=words, reason=reason)
    return None


def stepping_back(context: Context) -> Move | None:
    """Returns a step away from a foe who is closing in, for one who keeps its distance, or None."""
    me, foe = context.me, context.foes[0]
    pressed = context.weights.shuns_melee and context.yards_to(foe) <= _TOO_NEAR
    if not pressed or context.turn.path or not me.posture.upright or aim_of(me):
        return None

    def room(at: Hex) -> int:
        return min(at.distance(each.hex) for each in context.foes)

    free = (at for at in ways_out(me) if not hindrance(context.game.state, me.hex, at, me.id))
    at = max([me.hex, *free], key=room)
    return None if at == me.hex else Move(waypoints=(at,), facing=direction_to(at, foe.hex))
