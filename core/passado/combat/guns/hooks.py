"""What guns and grenades add to every fight, as hooks."""

from passado.combat.attacks.malfunctions import clearing_tasks
from passado.combat.attacks.target_speed import record_speed
from passado.combat.base.hooks import READY_TASKS, TURN_ENDS
from passado.combat.guns import grenades, gun_fittings, suppression

HOOKS = (
    *grenades.HOOKS,
    *gun_fittings.HOOKS,
    *suppression.HOOKS,
    READY_TASKS(clearing_tasks),
    TURN_ENDS(record_speed),
)
