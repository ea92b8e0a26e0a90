"""What auras, bindings, maledictions and other such attacks add to every fight, as hooks."""

from passado.combat.attacks.maledictions import malediction_bars
from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import (
    ACTIONS,
    ATTACK_BARS,
    ATTACK_DAMAGE,
    ATTACK_DECLARED,
    ATTACK_MADE,
    INJURED,
    READY_TASKS,
    TURN_BEGINS,
)
from passado.combat.close.worrying import keep_hold
from passado.combat.planning.move_allowance import hexes_in
from passado.combat.powers import auras, cutting_free, death_blasts, lasting_harm, preparing
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.sheet import Damage


def _charge(game: Game, strike: Strike, damage: Damage) -> Damage:
    """Returns the damage of a horn for the yards that its owner has run this turn."""
    if not strike.mode.charges:
        return damage
    turn = game.state.turn_of(strike.attacker)
    reached = [dice for yards, dice in strike.mode.charges if turn and hexes_in(turn.path) >= yards]
    return damage.but(dice=reached[-1]) if reached else damage


HOOKS = (
    *lasting_harm.HOOKS,
    ATTACK_BARS(malediction_bars),
    ATTACK_MADE(auras.after_attack),
    TURN_BEGINS(auras.at_turn),
    TURN_BEGINS(keep_hold),
    READY_TASKS(cutting_free.tasks),
    READY_TASKS(preparing.tasks),
    ATTACK_BARS(preparing.bars),
    ATTACK_DECLARED(preparing.spend),
    ACTIONS(preparing.switches),
    ATTACK_BARS(death_blasts.only_on_death),
    INJURED(death_blasts.burst),
    ATTACK_DAMAGE(_charge, Phase.BASE),
)
