"""Keeping out of fire, and of whatever else harms those who stay in it."""

from passado.combat.space.lasting import harmful_hexes
from passado.geometry import Hex
from passado.tactics.context import Context, TurnPlan
from passado.tactics.routes import NO_WAY, best_move

_TOWARD_THE_FOE = 0.1


def leave_harm(context: Context) -> TurnPlan | None:
    """Returns a plan to take the shortest way out of a harmful area, or None if it is in none."""
    me, state = context.me, context.game.state
    harmful = harmful_hexes(state, me)
    if me.hex not in harmful or context.turn.path or context.turn.acted:
        return None
    edge = {to for at in harmful for to in at.neighbors() if to in state.battlefield} - harmful
    foe = context.foes[0].hex if context.foes else me.hex.neighbor(me.facing)

    def cost(at: Hex) -> float:
        if at in harmful:
            return NO_WAY + min(map(at.distance, edge), default=0)
        return me.hex.distance(at) + _TOWARD_THE_FOE * at.distance(foe)

    if not (move := best_move(context, cost, foe)):
        return None
    return TurnPlan(commands=(move,), words="get clear", reason="it is harmed here")
