"""Dead, mortally wounded, unconscious and collapsed: a figure takes no turns and cannot defend.

`combat.status.put_out` gives them. Only the GM ends them, or FP regained for one who collapsed.
"""

from passado.conditions.definition import Badge, ConditionDef
from passado.model.effect import NoData
from passado.model.figure import Out

OUT = {
    how: ConditionDef(
        how.value,
        NoData,
        label=how.value,
        prevents_acting=True,
        visible=True,
        badge=Badge("dead" if how is Out.DEAD else "unconscious", rank=-1),
    )
    for how in Out
}
