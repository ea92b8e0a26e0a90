"""How many of its potions, poisons, arrows and magazines a figure has left."""

from typing import NamedTuple

from passado.engine.game import Game
from passado.model.consumables import Ammunition, Consumable, consumable
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.sheet import Sheet

USED = EffectType("items used", dict[str, int], momentary=False, carried=True)
"""How many of each item a figure has used, by the item's name. All counts are kept here."""


class Stock(NamedTuple):
    """A counted item."""

    name: str
    kind: Consumable
    left: int
    notes: str = ""


def listed_stock(sheet: Sheet) -> list[Stock]:
    """Returns the counted items that a sheet starts with. Entries of one name add up."""
    found: dict[str, Stock] = {}
    for entry in sheet.entries or ():
        if entry.kind == "item" and (kind := consumable(entry.name, entry.notes)):
            count = (entry.level or 1) * (kind.each if isinstance(kind, Ammunition) else 1)
            earlier = found.get(entry.name, Stock(entry.name, kind, 0, entry.notes))
            found[entry.name] = earlier._replace(left=earlier.left + count)
    return [stock for stock in found.values() if not _is_unnumbered(stock)]


def _is_unnumbered(stock: Stock) -> bool:
    """Returns whether it is loose ammunition listed once, as "Arrows" or "Box of ammo" is."""
    return isinstance(stock.kind, Ammunition) and not stock.kind.whole_load and stock.left == 1


def stock_of(figure: Figure) -> list[Stock]:
    """Returns a figure's counted items, with those that have run out."""
    used = USED.of(figure) or {}
    listed = listed_stock(figure.sheet)
    return [each._replace(left=max(0, each.left - used.get(each.name, 0))) for each in listed]


def use_up(game: Game, figure_id: str, name: str, count: int = 1) -> None:
    """Takes some of an item from a figure. A negative count gives it more."""
    used = USED.of(game[figure_id]) or {}
    if count:
        game.add_effect(figure_id, USED.make(used | {name: used.get(name, 0) + count}))
