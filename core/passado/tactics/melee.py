"""The best blow within reach, with a step round the foe's side if that helps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from passado.combat.base.maneuver import ATTACK, Pace
from passado.combat.body.holds import ways_out
from passado.combat.maneuvers.move import Move
from passado.combat.planning.move_planner import extra_movement
from passado.combat.space.occupancy import distance, hindrance
from passado.conditions.grappled import GRAPPLING
from passado.geometry import Arc, arc_of
from passado.model.figure import Figure, Out
from passado.tactics.attack_command import plan_of
from passado.tactics.choose_attack import EFFORT, AttackCandidate, AttackSearch, attack_search_for
from passado.tactics.context import Context, TurnPlan, reach_of
from passado.tactics.danger import RiskEstimate
from passado.tactics.facing import EXPOSED, best_facing, turn_about
from passado.tactics.temperament import can_spare_effort
from passado.traits.registry import has_trait
from passado.traits.temper import BLOODLUST, MADE_SURE_OF

_MOST_FOES = 3
_ARCS = {Arc.FRONT: 0, Arc.LEFT: 1, Arc.RIGHT: 1, Arc.BACK: 2}
_FINISHING = 1.3


def _plain(
    context: Context, foe: Figure, danger: RiskEstimate
) -> Iterator[tuple[AttackSearch, AttackCandidate]]:
    search = attack_search_for(context, foe, danger)
    if search is None:
        return
    arms = search.arms(melee=True)
    proper = [pair for pair in arms if not (pair[0].natural or pair[0].is_shield)]
    blows = search.plain(proper)
    # Fists and feet are for those who have nothing better, or no room to use it.
    if context.me.has(GRAPPLING) or (not blows and (not proper or context.yards_to(foe) <= 1)):
        blows += search.plain([pair for pair in arms if pair not in proper])
    yield from ((search, blow) for blow in blows)


def _steps(context: Context, foe: Figure) -> Iterator[tuple[str, Move]]:
    """Yields useful steps before an attack: to face the others, to flank, or back to full reach."""
    me, reach = context.me, context.reach
    if (
        context.turn.path
        or context.turn.acted
        or not context.open_to(ATTACK)
        or me.posture.sprawled
    ):
        return
    if (
        len(context.threats) > 1
        and context.yards_to(foe) <= reach
        and (turn := turn_about(context, foe))
    ):
        yield "turn", turn
    now = _ARCS[arc_of(foe.hex, foe.facing, me.hex)] if context.yards_to(foe) <= reach else 0
    for at in ways_out(me):
        yards = at.distance(foe.hex)
        if not 0 < yards <= reach:
            continue
        flanks = _ARCS[arc_of(foe.hex, foe.facing, at)] > now
        backs = context.weights.shuns_melee and yards > context.yards_to(foe)
        if (flanks or backs) and not hindrance(context.game.state, me.hex, at, me.id):
            step = Move(waypoints=(at,), facing=best_facing(context, at, foe))
            yield "step round the flank" if flanks else "step back", step


def _score(context: Context, danger: RiskEstimate, blow: AttackCandidate) -> float:
    me, foe = blow.there[context.me.id], blow.there[blow.strike.defender]
    others = (other for other in context.threats if other.id != foe.id and other.hex != me.hex)
    exposed = ((EXPOSED[arc_of(me.hex, me.facing, other.hex)], other) for other in others)
    risk = sum(share * danger.unguarded(other) for share, other in exposed if share)
    room = 0.01 * me.hex.distance(foe.hex) if context.weights.shuns_melee else 0
    worth = blow.worth * (_FINISHING if foe.hp < foe.sheet.hp and blow.worth > 0 else 1)
    return worth + room - risk


def _goes_in(context: Context, blow: AttackCandidate) -> bool:
    """Returns whether an attack moves toward a foe who could not strike it from where it is."""
    foe = context.game[blow.strike.defender]
    yards = context.yards_to(foe)
    nearer = distance(blow.there[context.me.id], foe) < yards
    return nearer and yards > max(1, reach_of(context.game, foe))


def _promising(blow: AttackCandidate, best: AttackCandidate) -> bool:
    """Returns whether the next best attack may win once both are improved.

    It may if it is close or can reach the vitals, unless it is the same blow from a worse place.
    """
    if blow.strike.mode is best.strike.mode and blow.strike.defender == best.strike.defender:
        return False
    damage = blow.strike.mode.damage
    return blow.worth > 0.7 * best.worth or (damage is not None and damage.type == "imp")


def melee(context: Context, danger: RiskEstimate) -> TurnPlan | None:
    """Returns the plan for the best melee attack, with any step before it, or None."""
    farthest = context.reach + (context.edition.move(context.game, context.me) + 1) // 2 + 1
    if context.me.mount:
        farthest = context.reach + int(context.planner.limit)
    near = list(takewhile(lambda foe: context.yards_to(foe) <= farthest, context.foes))
    bound = [foe for foe in near if context.turn.blows and foe.id == context.turn.blows[0].foe]
    # Nobody leaves a foe at hand to charge another.
    near = [foe for foe in near if context.yards_to(foe) <= context.reach + 1] or near[:2]
    found: list[tuple[AttackSearch, AttackCandidate, str, tuple[Move, ...]]] = []
    for foe in bound or near[:_MOST_FOES]:
        found += [(*way, "", ()) for way in _plain(context, foe, danger)]
        for words, step in _steps(context, foe):
            if stepped := context.after(step):
                found += [(*way, words, (step,)) for way in _plain(stepped, foe, danger)]
    if context.weights.shuns_melee and not context.turn.maneuver:
        found = [way for way in found if not _goes_in(context, way[1])]
    if context.me.has(GRAPPLING):
        # A step would give up its hold.
        found = [way for way in found if not (way[1].moves or way[3])] or found
    found.sort(key=lambda way: -_score(context, danger, way[1]))
    found[1:] = [way for way in found[1:2] if _promising(way[1], found[0][1])]
    best = [(search.improved(blow), words, moves) for search, blow, words, moves in found]
    if not best:
        return None
    blow, words, moves = max(best, key=lambda way: _score(context, danger, way[0]))
    return plan_of(blow).after(words, *moves)


def dashing(context: Context, danger: RiskEstimate) -> TurnPlan | None:
    """Returns a plan to Dash and attack a foe who is just too far off for a step, or None."""
    beyond = context.yards_to(context.foes[0]) - context.reach
    if beyond != 2 or context.turn.path or not can_spare_effort(context.me):
        return None
    boost = extra_movement(context.game)
    dashed = boost and context.after(boost[0].command)
    if not (boost and dashed):
        return None
    dashed.attacks = [m for m in dashed.attacks if m.pace is Pace.STEP and not m.blows[0].feint]
    if not (plan := melee(dashed, danger)):
        return None
    return replace(plan.after(boost[0].label.lower(), boost[0].command), worth=plan.worth - EFFORT)


def finishing_blow(context: Context, danger: RiskEstimate) -> TurnPlan | None:
    """Returns a plan for one with Bloodlust to make sure of a fallen foe at hand, or None."""
    me = context.me
    if not has_trait(me.sheet.traits, BLOODLUST) or context.threats:
        return None
    for foe in context.game.state.figures.values():
        spared = (
            foe.out and foe.side != me.side and not (foe.has(Out.DEAD) or foe.has(MADE_SURE_OF))
        )
        if spared and context.yards_to(foe) <= max(1, context.reach):
            blows = [blow for _, blow in _plain(context, foe, danger) if not blow.strike.feint]
            if blows:
                return replace(
                    plan_of(max(blows, key=lambda blow: blow.worth)), reason=BLOODLUST.name
                )
    return None
