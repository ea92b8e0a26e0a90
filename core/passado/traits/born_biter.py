"""Born Biter: a bite holds on, so that its victim can be worried."""

import re

from passado.model.sheet import Part, Sheet, Weapon
from passado.traits.definition import TraitDef
from passado.traits.registry import has_trait

_BORN_BITER = TraitDef(id="born-biter", name="Born Biter", leveled=True)
_BITE = re.compile(r"(?i)bite|teeth|fang|jaw|beak|mandible")

TRAITS = (_BORN_BITER,)


def holding_on(sheet: Sheet, weapon: Weapon) -> Weapon:
    """Returns one of a sheet's weapons, made to grapple if it is a born biter's bite."""
    if weapon.natural is not Part.FACE or not has_trait(sheet.traits, _BORN_BITER):
        return weapon
    modes = (
        mode.but(grapples=True) if mode.melee and _BITE.search(weapon.name + mode.usage) else mode
        for mode in weapon.modes
    )
    return weapon.but(modes=tuple(modes))
