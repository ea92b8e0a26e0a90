"""The critical miss tables, armed and unarmed."""

from collections.abc import Callable
from functools import partial

from passado.combat.attacks import critical_misses
from passado.combat.attacks.critical_misses import CriticalMiss
from passado.combat.base.hooks import PAIN
from passado.combat.base.injury_types import PIERCING
from passado.combat.body.held_items import ready_modes
from passado.combat.body.holds import why_held_in_place
from passado.combat.body.limbs_at_risk import striking_limb, striking_part
from passado.combat.movement.flying import is_airborne
from passado.combat.space.occupancy import can_cross, obstacle, place
from passado.combat.status.put_out import put_out
from passado.conditions.critical_results import GUARD_DOWN, TORN, WINCING
from passado.dice import Dice
from passado.editions.fourth.injury import injure
from passado.engine.game import Procedure
from passado.engine.questions import Roll
from passado.geometry import direction_to
from passado.model.figure import Out
from passado.model.sheet import Damage, Part

Result = Callable[[CriticalMiss], Procedure[None] | None]


def _knocked_out(miss: CriticalMiss) -> None:
    miss.log(" is knocked out by a bad fall")
    put_out(miss.game, miss.figure, Out.UNCONSCIOUS)


def _strain(miss: CriticalMiss) -> Procedure[None]:
    yield from critical_misses.strains(miss)
    yield from injure(miss.game, miss.figure, 1)


def _hits_obstacle(miss: CriticalMiss) -> Procedure[None]:
    game, half = miss.game, miss.total == 6
    figure, foe = game[miss.figure], game[miss.foe]
    points = (m.damage for w, m in ready_modes(game, foe) if not w.natural and not m.swung)
    point = next((damage for damage in points if damage and damage.type == "imp"), None)
    damage = Damage(dice=figure.sheet.thrust, type="cr")
    if point and not half:
        damage = point.but(dice=figure.sheet.thrust.plus(point.dice.adds - foe.sheet.thrust.adds))
        miss.log(f" runs onto {foe.name}’s point")
    else:
        miss.log(" strikes something hard")
    part = striking_part(game, figure, miss.weapon)
    yield from critical_misses.hurt_self(miss, damage, part.id, half=half)


def _stumbles(miss: CriticalMiss) -> None:
    game = miss.game
    figure, foe = game[miss.figure], game[miss.foe]
    onward = figure.facing if figure.hex == foe.hex else direction_to(figure.hex, foe.hex)
    past = foe.hex.neighbor(onward)
    blocked = obstacle(game.state, past, figure.id) or not can_cross(game.state, figure.hex, past)
    if miss.parrying or blocked or why_held_in_place(game.state, figure):
        critical_misses.falls(miss)
    else:
        miss.log(f" stumbles past {foe.name}")
        place(game, figure.id, past, onward)


def _trips(miss: CriticalMiss) -> Procedure[None]:
    if is_airborne(miss.game, miss.game[miss.figure]):
        critical_misses.loses_balance(miss)
        return
    miss.log(" trips")
    kicking = miss.weapon.natural is Part.FOOT
    yield from critical_misses.keep_footing(miss.game, miss.figure, -4 if kicking else 0)


def _guard_down(miss: CriticalMiss) -> None:
    game, ends = miss.game, miss.game[miss.figure].until_next_turn()
    miss.log(" leaves an opening")
    lowered = GUARD_DOWN.make({"defense": -2}, ends=ends)
    game.add_effect(miss.figure, lowered)


def _tears_muscle(miss: CriticalMiss) -> Procedure[None]:
    game, figure = miss.game, miss.game[miss.figure]
    limb = striking_limb(game, figure, miss.weapon)
    miss.log(f" tears a muscle in the {limb.name}")
    ends = figure.through_next_turn()
    wincing = WINCING.make({"attack": -1, "defense": -1}, ends=ends)
    game.add_effect(figure.id, wincing, stack=True)
    penalty = -3 if PAIN.apply(game, figure, 1) else -1
    game.add_effect(figure.id, TORN.make({"weapon": miss.weapon.id, "penalty": penalty}))
    roll = yield from game.roll(
        Roll(key="tear", figure=figure.id, title="Injury", dice=Dice(1, -3))
    )
    if roll.total > 0:
        yield from injure(game, figure.id, roll.total)


_ARMED: dict[tuple[int, ...], Result] = {
    critical_misses.BREAKS: critical_misses.breaks,
    (5,): partial(critical_misses.hits_self, half=False),
    (6,): partial(critical_misses.hits_self, half=True),
    (7, 13): critical_misses.loses_balance,
    (8, 12): critical_misses.twists,
    (9, 10, 11): critical_misses.drops,
    (14,): critical_misses.flings,
    (15,): critical_misses.strains,
    (16,): critical_misses.falls,
}
_UNARMED: dict[tuple[int, ...], Result] = {
    (3, 18): _knocked_out,
    (4, 17): _strain,
    (5, 6, 16): _hits_obstacle,
    (7, 14): _stumbles,
    (8,): critical_misses.falls,
    (9, 10, 11): critical_misses.loses_balance,
    (12,): _trips,
    (13,): _guard_down,
    (15,): _tears_muscle,
}


def fumble(miss: CriticalMiss) -> Procedure[None]:
    if miss.game[miss.figure].out:
        return
    miss = yield from miss.rolled()
    armed, damage, melee = miss.weapon.natural is None, miss.mode.damage, miss.mode.melee
    if not (armed or melee):
        critical_misses.loses_balance(miss)
        return
    if armed and miss.total in (5, 6) and (not melee or (damage and damage.type in PIERCING)):
        miss = yield from miss.again(f"’s {'point' if melee else 'shot'} goes wide")
    table = _ARMED if armed else _UNARMED
    result = next(result for totals, result in table.items() if miss.total in totals)
    yield from result(miss) or ()
