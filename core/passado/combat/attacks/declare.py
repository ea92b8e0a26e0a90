"""Committing to an attack, and what can spoil one that is under way."""

from passado.combat.attacks.ranged_modifiers import has_studied, why_no_shot
from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import ATTACK_DECLARED, OPPONENT_STUDIED
from passado.combat.body.held_items import unusable
from passado.combat.planning.choose_maneuver import commit
from passado.combat.planning.reach import line_of
from passado.engine.game import Game, Procedure
from passado.model.events import Tagged


def break_cover(game: Game, figure_id: str) -> None:
    """Reveals an attacker that was hidden."""
    if (tag := game[figure_id].tag).hidden:
        game.emit(Tagged(figure=figure_id, tag=tag.but(hidden=False)))
        game.note(f"{tag.name} breaks cover.", figure_id)


def declare(game: Game, strike: Strike) -> Procedure[None]:
    """Commits the attacker to a strike: takes its maneuver, uses up an attack, and runs hooks."""
    game.recheck()
    first = not game.turn.acted
    commit(game, strike.maneuver, acted=True)
    break_cover(game, strike.attacker)
    left = game.turn.blows[1:]
    if strike.maneuver.one_foe and first:
        # Extra attacks come after the maneuver's own, and may go at anyone.
        own = len(strike.maneuver.blows) - 1
        left = (*(blow.but(foe=strike.defender) for blow in left[:own]), *left[own:])
    game.change_turn(blows=left)
    if has_studied(game, strike):
        yield from OPPONENT_STUDIED.run(game, (strike.attacker, strike.defender))
    if not strike.feint:
        game.mark_used(*strike.options)
        yield from ATTACK_DECLARED.run(game, strike)


def why_spoiled(game: Game, strike: Strike, rolled: int) -> str | None:
    """Returns a sentence saying why a declared attack cannot go on, or None if it can.

    `rolled` is how many attack rolls there had been when it was declared.
    """
    attacker, foe = game[strike.attacker], game[strike.defender]
    reason = unusable(game, attacker, strike.weapon, strike.mode)
    if foe.id not in game.state.figures:
        reason = f"{foe.name} is gone"
    elif not strike.mode.melee:
        # Once it is in the air, what becomes of the weapon and of the line no longer matters.
        in_the_air = game.state.rolls.get("attack", 0) > rolled
        reason = None if in_the_air else why_no_shot(game, strike)
    elif line_of(game.state, strike) is None:
        reason = f"{foe.name} is out of reach"
    elif strike.target_weapon and not foe.grip(strike.target_weapon.id):
        reason = f"{foe.name} no longer holds the {strike.target_weapon.noun}"
    elif (
        strike.technique
        and strike.technique.contest
        and not any(strike.technique.arms(attacker, foe))
    ):
        reason = "the hold is gone"
    return reason and f"{attacker.name}’s attack comes to nothing: {reason}."
