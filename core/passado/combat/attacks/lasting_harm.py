"""What lasting areas do to whoever enters or stays in them."""

from passado.combat.base.hooks import SECOND_ENDS, TURN_BEGINS
from passado.combat.space.lasting import end_expired
from passado.engine.command import AFTER_COMMAND

HOOKS = (
    TURN_BEGINS(end_expired),
    SECOND_ENDS(lambda game, _: end_expired(game, second_over=True)),
    AFTER_COMMAND(end_expired),
)
