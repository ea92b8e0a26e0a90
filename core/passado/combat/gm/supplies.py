"""The GM's overrides that give: healing by dice, and setting how many of an item are left."""

from pydantic import Field

from passado.combat.base.edition import EDITION
from passado.combat.body.items import USED, listed_stock, use_up
from passado.combat.gm.setup import overriding
from passado.combat.status.healing import mend_limbs, regain
from passado.dice import MOST_DICE, Dice
from passado.engine.command import FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.errors import Refused


class Heal(FigureCommand):
    """Gives back HP, or else FP, by a roll of dice."""

    kind = "heal"
    dice: Dice
    fatigue: bool = False

    def run(self, game: Game) -> Procedure[None]:
        figure, words = self.subject(game), EDITION.of(game).words
        if not 1 <= self.dice.count <= MOST_DICE or self.dice.times < 1:
            raise Refused(f"Healing is from 1 to {MOST_DICE} dice, times 1 or more.")
        pool = words.fp if self.fatigue else words.hp
        game.note(f"The GM gives {figure.name} {self.dice} {pool}.", figure.id, kind="gm")
        roll = yield from game.roll(Roll(key="gm-heal", figure=None, title="Heal", dice=self.dice))
        regain(game, figure.id, roll.total, roll, fatigue=self.fatigue)
        mend_limbs(game, figure.id)


class SetItemCount(FigureCommand):
    """Sets how many a figure has left of one of its counted items."""

    kind = "set-item-count"
    item: str
    count: int = Field(ge=0, le=100_000)

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        stock = next((each for each in listed_stock(figure.sheet) if each.name == self.item), None)
        if stock is None:
            raise Refused(f"{figure.name} has no counted item called “{self.item[:60]}”.")
        used = (USED.of(figure) or {}).get(stock.name, 0)
        use_up(game, figure.id, stock.name, stock.left - used - self.count)
        text = f"The GM sets {figure.name}’s {stock.name} to {self.count}."
        overriding(game, text, figure.id, secret=figure.npc)
