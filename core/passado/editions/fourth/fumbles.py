"""The critical miss tables, armed and unarmed."""

from collections.abc import Callable
from functools import partial

from passado.combat.attacks import critical_misses
from passado.combat.attacks.critical_misses import Mishap
from passado.combat.base.hooks import PAIN
from passado.combat.base.injury_types import PIERCING
from passado.combat.body.held_items import ready_modes
from passado.combat.body.holds import held_fast
from passado.combat.body.limbs_at_risk import striking_limb, striking_part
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

Result = Callable[[Mishap], Procedure[None] | None]


def _knocked_out(mishap: Mishap) -> None:
    mishap.tell(" is knocked out by a bad fall")
    put_out(mishap.game, mishap.figure, Out.UNCONSCIOUS)


def _strain(mishap: Mishap) -> Procedure[None]:
    yield from critical_misses.strains(mishap)
    yield from injure(mishap.game, mishap.figure, 1)


def _hits_obstacle(mishap: Mishap) -> Procedure[None]:
    game, half = mishap.game, mishap.total == 6
    figure, foe = game[mishap.figure], game[mishap.foe]
    points = (m.damage for w, m in ready_modes(game, foe) if not w.natural and not m.swung)
    point = next((damage for damage in points if damage and damage.type == "imp"), None)
    damage = Damage(dice=figure.sheet.thrust, type="cr")
    if point and not half:
        damage = point.but(dice=figure.sheet.thrust.plus(point.dice.adds - foe.sheet.thrust.adds))
        mishap.tell(f" runs onto {foe.name}’s point")
    else:
        mishap.tell(" strikes something hard")
    part = striking_part(game, figure, mishap.weapon)
    yield from critical_misses.hurt_self(mishap, damage, part.id, half=half)


def _stumbles(mishap: Mishap) -> None:
    game = mishap.game
    figure, foe = game[mishap.figure], game[mishap.foe]
    onward = figure.facing if figure.hex == foe.hex else direction_to(figure.hex, foe.hex)
    past = foe.hex.neighbor(onward)
    blocked = obstacle(game.state, past, figure.id) or not can_cross(game.state, figure.hex, past)
    if mishap.parrying or blocked or held_fast(game.state, figure):
        critical_misses.falls(mishap)
    else:
        mishap.tell(f" stumbles past {foe.name}")
        place(game, figure.id, past, onward)


def _trips(mishap: Mishap) -> Procedure[None]:
    mishap.tell(" trips")
    kicking = mishap.weapon.natural is Part.FOOT
    yield from critical_misses.keep_footing(mishap.game, mishap.figure, -4 if kicking else 0)


def _guard_down(mishap: Mishap) -> None:
    game, ends = mishap.game, mishap.game[mishap.figure].until_next_turn()
    mishap.tell(" leaves an opening")
    lowered = GUARD_DOWN.make({"defense": -2}, ends=ends)
    game.affect(mishap.figure, lowered)


def _tears_muscle(mishap: Mishap) -> Procedure[None]:
    game, figure = mishap.game, mishap.game[mishap.figure]
    limb = striking_limb(game, figure, mishap.weapon)
    mishap.tell(f" tears a muscle in the {limb.name}")
    ends = figure.through_next_turn()
    wincing = WINCING.make({"attack": -1, "defense": -1}, ends=ends)
    game.affect(figure.id, wincing, stack=True)
    penalty = -3 if PAIN.apply(game, figure, 1) else -1
    game.affect(figure.id, TORN.make({"weapon": mishap.weapon.id, "penalty": penalty}))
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


def fumble(mishap: Mishap) -> Procedure[None]:
    if mishap.game[mishap.figure].out:
        return
    mishap = yield from mishap.rolled()
    armed, damage, melee = mishap.weapon.natural is None, mishap.mode.damage, mishap.mode.melee
    if not (armed or melee):
        critical_misses.loses_balance(mishap)
        return
    if armed and mishap.total in (5, 6) and (not melee or (damage and damage.type in PIERCING)):
        mishap = yield from mishap.again(f"’s {'point' if melee else 'shot'} goes wide")
    table = _ARMED if armed else _UNARMED
    result = next(result for totals, result in table.items() if mishap.total in totals)
    yield from result(mishap) or ()
