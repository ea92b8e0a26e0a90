"""The critical miss table."""

from collections.abc import Callable
from functools import partial

from passado.combat.attacks import critical_misses
from passado.combat.attacks.critical_misses import Mishap
from passado.combat.body.limbs_at_risk import striking_part
from passado.dice import Dice
from passado.editions.third.readiness import jolting
from passado.engine.game import Procedure
from passado.model.sheet import Damage

Result = Callable[[Mishap], Procedure[None] | None]


def _impales(mishap: Mishap) -> bool:
    damage = mishap.mode.damage
    return not mishap.parrying and damage is not None and damage.type == "imp"


def _flings(mishap: Mishap) -> Procedure[None]:
    if _impales(mishap) or not mishap.mode.melee:
        critical_misses.drops(mishap)
    else:
        yield from critical_misses.flies_off(mishap)


def _jars(mishap: Mishap) -> Procedure[None]:
    part = striking_part(mishap.game, mishap.game[mishap.figure], mishap.weapon)
    mishap.tell(f" jars the {part.name}")
    yield from critical_misses.hurt_self(
        mishap, Damage(dice=Dice(1, -3), type="cr"), part.id, half=False
    )


_TO_THE_WEAPON: dict[tuple[int, ...], Result] = {
    critical_misses.BREAKS: critical_misses.breaks,
    (8, 12): critical_misses.twists,
    (9, 10, 11): critical_misses.drops,
    (14,): _flings,
}
_TO_THE_FIGHTER: dict[tuple[int, ...], Result] = {
    (5,): partial(critical_misses.hits_self, half=False),
    (6,): partial(critical_misses.hits_self, half=True),
    (7, 13): critical_misses.loses_balance,
    (15,): critical_misses.strains,
    (16,): critical_misses.falls,
}
_ARMED = _TO_THE_WEAPON | _TO_THE_FIGHTER
_UNARMED = dict.fromkeys(_TO_THE_WEAPON, _jars) | _TO_THE_FIGHTER


def fumble(mishap: Mishap) -> Procedure[None]:
    if mishap.game[mishap.figure].out:
        return
    mishap = yield from mishap.rolled()
    melee = mishap.mode.melee
    if mishap.weapon.natural and not melee:
        critical_misses.loses_balance(mishap)
        return
    if mishap.total in (5, 6) and (_impales(mishap) or not melee):
        mishap = yield from mishap.again(f"’s {'point' if melee else 'shot'} goes wide")
    table = _UNARMED if mishap.weapon.natural else _ARMED
    result = next(result for totals, result in table.items() if mishap.total in totals)
    with jolting(mishap.game, mishap.figure):
        yield from result(mishap) or ()
