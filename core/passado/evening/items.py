"""Potions and blade poison between fights, when they take no turns and any friend is in reach."""

from collections.abc import Iterator

from passado.combat.body.items import Stock, stock_of
from passado.combat.maneuvers.use_item import consume, weapons_to_poison
from passado.engine.command import FigureCommand
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.evening.first_aid import why_no_medic
from passado.evening.rest import between_fights, companions
from passado.model.consumables import BladePoison, Potion
from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.model.state import State
from passado.wording import capitalized


def item_uses(state: State, figure: Figure) -> Iterator[tuple[Stock, Figure | Weapon]]:
    """Yields each item that a figure has left, with each companion or weapon that it can go to."""
    for stock in stock_of(figure):
        if stock.left and isinstance(stock.kind, Potion):
            yield from ((stock, drinker) for drinker in companions(state, figure.side))
        elif stock.left and isinstance(stock.kind, BladePoison):
            yield from ((stock, weapon) for weapon in weapons_to_poison(figure))


class UseAtLeisure(FigureCommand):
    """Has a figure drink a potion, give one, or poison a weapon, with no fight under way."""

    kind = "use-at-leisure"
    anytime = False
    item: str
    on: str
    """The id of the figure that drinks it, or of the weapon that it goes on."""

    def run(self, game: Game) -> Procedure[None]:
        between_fights(game.state)
        figure = self.subject(game)
        if why := why_no_medic(figure):
            raise Refused(f"{capitalized(why)}.")
        for stock, subject in item_uses(game.state, figure):
            if (stock.name, subject.id) == (self.item, self.on):
                return consume(game, figure.id, stock, subject)
        raise Refused(f"{figure.name} has no “{self.item[:60]}” to use that way.")
