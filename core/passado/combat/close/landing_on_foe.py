"""The attack of a figure that swings into a foe, or drops on one."""

from dataclasses import replace

from passado.combat.attacks.declare import declare
from passado.combat.attacks.resolve_melee import apply_attack_result, roll_melee_attack
from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.collisions import collision_dice
from passado.combat.base.hooks import Landing
from passado.combat.base.maneuver import Pace, maneuvers
from passado.combat.body.hit_locations import trunk
from passado.combat.close.slam import SLAM
from passado.engine.game import Game, Procedure
from passado.model.sheet import Damage
from passado.model.target import Target

_FROM_ABOVE = -2

_SWING = replace(SLAM, deed="swings into {foe}", afterward=None)
_DROP = replace(
    SLAM,
    id="drop",
    deed="drops on {foe}",
    aim=lambda game, strike, target: target.plus(_FROM_ABOVE, "dropping"),
    damage=lambda game, strike: Damage(
        dice=collision_dice(game[strike.attacker].sheet.hp, strike.speed), type="cr"
    ),
    # The fall is what hurts the attacker, so there is no collision back.
    apply_hit=None,
    afterward=None,
)


def land_on_foe(game: Game, landing: Landing) -> Procedure[None]:
    """Rolls the slam that ends a swing or a drop, as the turn's attack on the move."""
    mover, foe = game[landing.mover], game[landing.foe]
    weapon, mode = next(iter(SLAM.arms(mover, foe)))
    strike = Strike(
        attacker=mover.id,
        defender=foe.id,
        weapon=weapon,
        mode=mode,
        maneuver=next(m for m in maneuvers(game) if m.pace is Pace.FULL and m.blows),
        location=trunk(game, foe),
        technique=_DROP if landing.from_above else _SWING,
        speed=landing.speed,
    )
    yield from declare(game, strike)
    yield from apply_attack_result(game, (yield from roll_melee_attack(game, strike)))


def defense_against_drop(game: Game, defense: Defense, target: Target) -> Target:
    dropped_on = defense.strike.technique is _DROP
    return target.plus(_FROM_ABOVE, "from above") if dropped_on else target
