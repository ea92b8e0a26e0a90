"""Damage that a condition does to the whole body, such as that of fire or acid."""

from passado.combat.base.attack_types import Hit, Location
from passado.combat.base.edition import EDITION
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.model.sheet import Damage


def take_damage(
    game: Game, figure_id: str, harm: Damage | Dice, deed: str, location: Location | None = None
) -> Procedure[None]:
    """Rolls damage against a figure's DR all over, or plain dice as injury that no DR stops.

    `deed` begins the log's sentence, as "The fire burns" does. With a `location`, only that is hit.
    """
    dice, edition = harm.dice if isinstance(harm, Damage) else harm, EDITION.of(game)
    amount, roll = dice.lowest, None
    if dice.count:
        question = Roll(key="lasting-damage", figure=None, title="Damage", dice=dice)
        roll = yield from game.roll(question)
        amount = roll.total
    harmless = ", but does no harm" if amount <= 0 else ""
    game.note(f"{deed} {game[figure_id].name}{harmless}.", figure_id, roll, kind="condition")
    if amount > 0 and isinstance(harm, Damage):
        hit = Hit(
            victim=figure_id,
            basic=amount,
            damage=harm,
            location=location or edition.torso,
            large_area=location is None,
            knocks_back=False,
        )
        yield from edition.wound(game, hit)
    elif amount > 0:
        yield from edition.injure(game, figure_id, amount)
