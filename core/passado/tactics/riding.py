"""When a suggested turn is to get onto a mount."""

from passado.combat.body.body_types import has_hands
from passado.combat.body.steeds import is_steed
from passado.combat.movement.high_speed import enhancement
from passado.combat.riding.mounting import Mount, way_to_mount, why_not_a_mount
from passado.combat.riding.skill import leap_target, riding_level
from passado.engine.rolls import chance_of
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.tactics import routes
from passado.tactics.approach import with_maneuver_named
from passado.tactics.context import Context, TurnPlan

_LIKELY = 0.7
_ABLE_RIDER = 10
_FAR = 15
"""The yards to a foe within which it is not worth mounting, but for a lance."""


def _turns_by(context: Context, mount: Figure, goal: Hex) -> float:
    """Returns roughly the turns that it takes to get to a mount, get on and ride to a hex."""
    game, edition = context.game, context.edition
    move = max(1, edition.move(game, mount))
    pace = move * min(1.5, enhancement(game, mount, "ground").factor)
    walk = (context.yards_to(mount) - 1) / max(1, edition.move(game, context.me))
    return max(1, walk) + (0 if _leaps(context, mount) else 1) + mount.hex.distance(goal) / pace


def _leaps(context: Context, mount: Figure) -> bool:
    return chance_of(leap_target(context.game, context.me, mount).value) >= _LIKELY


def _mount_up(context: Context, goal: Hex, reason: str, *, spare: float) -> TurnPlan | None:
    """Returns a plan to take a mount, if that gets to a hex within `spare` turns of walking."""
    me, state = context.me, context.game.state
    own = (f for f in context.friends if is_steed(state, f) and not why_not_a_mount(state, me, f))
    mount = min(own, key=context.yards_to, default=None)
    if mount is None or not has_hands(me.sheet) or context.turn.acted or context.turn.path:
        return None
    on_foot = me.hex.distance(goal) / max(1, context.edition.move(context.game, me))
    if _turns_by(context, mount, goal) > on_foot + spare:
        return None
    if way_to_mount(context.game, mount)[1].refusal:
        plan = routes.go_to(context, mount.saddle, f"run for {mount.name}", reason)
        return plan and with_maneuver_named(context, plan)
    leap = _leaps(context, mount)
    words = f"{'leap astride' if leap else 'mount'} {mount.name}"
    return TurnPlan(commands=(Mount(mount=mount.id, leap=leap),), words=words, reason=reason)


def mount_to_escape(context: Context, edge: Hex, reason: str) -> TurnPlan | None:
    """Returns a plan to get to a mount on the way out, which is worth a turn beyond the map."""
    return _mount_up(context, edge, reason, spare=1)


def mount_to_charge(context: Context) -> TurnPlan | None:
    """Returns a plan to mount, if the foe is far off or the figure has a lance to couch."""
    me, foe = context.me, context.foes[0]
    if me.mount or context.threats or riding_level(me.sheet) < _ABLE_RIDER:
        return None
    held = (me.sheet.weapon(grip.weapon) for grip in me.grips)
    if any(mode.skill_name == "Lance" for weapon in held for mode in weapon.modes):
        return _mount_up(context, foe.hex, "a lance needs a charge", spare=2)
    far = context.yards_to(foe) > _FAR
    return _mount_up(context, foe.hex, "it is quicker", spare=0) if far else None
