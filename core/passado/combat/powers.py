"""What auras, bindings, maledictions and attacks that hold on add to every fight, as hooks."""

from passado.combat.attacks import auras, cutting_free
from passado.combat.attacks.maledictions import malediction_bars
from passado.combat.base.hooks import ATTACK_BARS, ATTACK_MADE, READY_TASKS, TURN_BEGINS
from passado.combat.close.worrying import keep_hold

HOOKS = (
    ATTACK_BARS(malediction_bars),
    ATTACK_MADE(auras.after_attack),
    TURN_BEGINS(auras.at_turn),
    TURN_BEGINS(keep_hold),
    READY_TASKS(cutting_free.tasks),
)
