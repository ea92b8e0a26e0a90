"""Getting rid of a live grenade, and getting away from one."""

from passado.combat.attack import Attack, AttackPlanner
from passado.combat.attacks.ranged_modifiers import LOB
from passado.combat.base.maneuver import ATTACK
from passado.combat.body.fuses import fused_mode, live_grenades
from passado.combat.maneuvers.ready import Drop
from passado.combat.space.line_of_sight import blocker
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.tactics.context import Context, TurnPlan
from passado.tactics.routes import best_move

_SAFE_YARDS = 5
"""The distance from a blast at which little of it is left."""
_RUNS_WITHIN = 2
"""The seconds left on a fuse at which those near it run."""


def best_throw(context: Context, weapon: Weapon) -> Figure | None:
    """Returns the nearest foe that a grenade can reach, well away from any friend, or None."""
    me, state, mode = context.me, context.game.state, fused_mode(weapon)
    friends = [f.hex for f in state.figures.values() if f.side == me.side and not f.out]
    for foe in context.foes if mode else ():
        yards = me.hex.distance(foe.hex)
        apart = all(foe.hex.distance(at) >= _SAFE_YARDS for at in friends)
        in_range = mode and yards <= (mode.missile.max_range or yards)
        if apart and in_range and not blocker(state, me.hex, foe.hex, LOB):
            return foe
    return None


def _throw(context: Context, weapon: Weapon) -> TurnPlan | None:
    """Returns a plan to throw a live grenade at the best foe, or else at the farthest."""
    best, mode = best_throw(context, weapon), fused_mode(weapon)
    assert mode
    for foe in filter(None, (best, *reversed(context.foes))):
        throw = Attack(
            foe=foe.id, maneuver=ATTACK.id, weapon=weapon.id, mode=weapon.modes.index(mode)
        )
        if not AttackPlanner(context.game, throw).best().refusal:
            words = f"throw the {weapon.noun} at {foe.name}"
            return TurnPlan(
                commands=(throw,), words=words, reason="its fuse is burning", foe=foe.id
            )
    return None


def _run_from(context: Context, grenades: list[Hex]) -> TurnPlan | None:
    def nearness(at: Hex) -> int:
        return max(0, 2 * _SAFE_YARDS - min(at.distance(each) for each in grenades))

    facing = context.foes[0].hex if context.foes else grenades[0]
    move = best_move(context, nearness, facing)
    reason = "a grenade is about to go off"
    return TurnPlan(commands=(move,), words="run", reason=reason) if move else None


def mind_grenades(context: Context) -> TurnPlan | None:
    """Returns a plan to throw a live grenade that is in hand, or to run from one, or None."""
    me, state, turn = context.me, context.game.state, context.turn
    if turn.maneuver or turn.path or turn.only:
        return None
    near = []
    for grenade in live_grenades(state):
        weapon = grenade.weapon
        if grenade.owner.id == me.id and me.grip(weapon.id):
            if plan := _throw(context, weapon):
                return plan
            drop, words = Drop(weapon=weapon.id), f"drop the {weapon.noun}"
            dropped = context.after(drop)
            plan = _run_from(dropped, [me.hex]) if dropped else None
            return plan and plan.after(words, drop)
        yards = me.hex.distance(grenade.hex)
        lying = weapon.id in grenade.owner.lost
        soon = grenade.seconds_left(state) <= _RUNS_WITHIN or grenade.owner.id == me.id
        if lying and soon and yards < _SAFE_YARDS:
            near.append(grenade.hex)
    return _run_from(context, near) if near else None
