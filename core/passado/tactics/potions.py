"""Drinking a healing potion, when that is plainly better than fighting on."""

from passado.combat.body.items import Stock, stock_of
from passado.combat.maneuvers.ready import READY
from passado.combat.maneuvers.use_item import READIES, USING, Use, readies_spent, task_id
from passado.combat.planning.choose_maneuver import choices_for
from passado.combat.status.healing import healing_rate
from passado.model.consumables import Potion
from passado.tactics.context import Context, TurnPlan


def _mean(stock: Stock) -> float:
    assert isinstance(stock.kind, Potion)
    return (stock.kind.dice.lowest + stock.kind.dice.highest) / 2


def _has_time(context: Context, seconds: int) -> bool:
    """Returns whether no foe could come up and strike before the last of some Readies."""

    def arrives(yards: int, move: int) -> bool:
        return yards <= move * max(0, seconds - 2) + 2

    moves = ((context.yards_to(f), context.edition.move(context.game, f)) for f in context.foes)
    return seconds == 1 or not any(arrives(*each) for each in moves)


def drink_potion(context: Context) -> TurnPlan | None:
    """Returns a plan to drink if it is badly hurt and has the time, or has begun to; or None."""
    me = context.me
    low = me.hp <= me.sheet.hp / (3 if context.foes else 2)
    if not (low or me.has(USING)) or me.hp >= me.sheet.hp:
        return None
    potions = [
        stock
        for stock in stock_of(me)
        if stock.left and isinstance(stock.kind, Potion) and stock.kind.gain == "HP"
    ]
    missing = (me.sheet.hp - me.hp) / healing_rate(me)
    potions.sort(key=lambda each: (-readies_spent(me, each.name), abs(_mean(each) - missing)))
    ready = context.maneuver(READY.id) if potions else None
    if ready is None or not (low or readies_spent(me, potions[0].name)):
        return None
    name = potions[0].name
    offered = any(
        o.id == task_id(name, me.id) and not o.reason for o in choices_for(context.game, ready)
    )
    if not (offered and _has_time(context, READIES - readies_spent(me, name))):
        return None
    return TurnPlan(
        commands=(Use(item=name),), words=f"drink the {name}", reason="it is badly hurt"
    )
