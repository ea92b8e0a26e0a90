"""A jousting lance: a blunt one, made to snap before it does grave harm."""

from passado.combat.base.attack_types import Hit, Strike
from passado.combat.body.held_items import let_go
from passado.engine.game import Game

SNAPS_AT = 15
"""The basic damage at which it snaps, which is also the most that it deals."""


def lance_snaps(strike: Strike, basic: int) -> bool:
    """Returns whether a strike is with a jousting lance, and hard enough to snap it."""
    mode = strike.mode
    if basic < SNAPS_AT or mode.skill_name != "Lance":
        return False
    return mode.damage is not None and mode.damage.type == "cr"


def snap_lance(game: Game, strike: Strike, hit: Hit) -> None:
    """Breaks a jousting lance if its hit was hard enough."""
    if lance_snaps(strike, hit.basic):
        rider = game[strike.attacker]
        game.note(f"{rider.name}’s {strike.weapon.noun} snaps.", rider.id)
        let_go(game, rider.id, strike.weapon.id)
