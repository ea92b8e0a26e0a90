"""The critical miss table."""

from collections.abc import Callable
from functools import partial

from passado.combat.attacks import critical_misses
from passado.combat.attacks.critical_misses import CriticalMiss
from passado.combat.body.limbs_at_risk import striking_part
from passado.dice import Dice
from passado.editions.third.readiness import unready_on_fall
from passado.engine.game import Procedure
from passado.model.sheet import Damage

Result = Callable[[CriticalMiss], Procedure[None] | None]


def _impales(miss: CriticalMiss) -> bool:
    damage = miss.mode.damage
    return not miss.parrying and damage is not None and damage.type == "imp"


def _flings(miss: CriticalMiss) -> Procedure[None]:
    if _impales(miss) or not miss.mode.melee:
        critical_misses.drops(miss)
    else:
        yield from critical_misses.flies_off(miss)


def _jars(miss: CriticalMiss) -> Procedure[None]:
    part = striking_part(miss.game, miss.game[miss.figure], miss.weapon)
    miss.log(f" jars the {part.name}")
    yield from critical_misses.hurt_self(
        miss, Damage(dice=Dice(1, -3), type="cr"), part.id, half=False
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


def fumble(miss: CriticalMiss) -> Procedure[None]:
    if miss.game[miss.figure].out:
        return
    miss = yield from miss.rolled()
    melee = miss.mode.melee
    if miss.weapon.natural and not melee:
        critical_misses.loses_balance(miss)
        return
    if miss.total in (5, 6) and (_impales(miss) or not melee):
        miss = yield from miss.again(f"’s {'point' if melee else 'shot'} goes wide")
    table = _UNARMED if miss.weapon.natural else _ARMED
    result = next(result for totals, result in table.items() if miss.total in totals)
    with unready_on_fall(miss.game, miss.figure):
        yield from result(miss) or ()
