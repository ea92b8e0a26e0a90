"""What magic adds to every fight. Each handler returns at once unless a spell is involved."""

from passado.combat.base.hooks import ATTACK_DAMAGE, CONDITION_ENDS, INTERVENTIONS
from passado.magic.blocking import blocking_spells
from passado.magic.charges import through_metal
from passado.magic.running import after_condition

HOOKS = (
    INTERVENTIONS(blocking_spells),
    ATTACK_DAMAGE(through_metal),
    CONDITION_ENDS(after_condition),
)
