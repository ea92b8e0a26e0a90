"""What third edition adds to an attack."""

from collections.abc import Iterator

from passado.combat.attacks.attack_modifiers import LOCATION, aims_at, strengthened
from passado.combat.attacks.critical_misses import CriticalMiss, recover_from_kick
from passado.combat.base.attack_types import AttackResult, Location, Strike
from passado.combat.base.hooks import (
    ATTACK_BARS,
    ATTACK_DAMAGE,
    ATTACK_FUMBLED,
    ATTACK_MADE,
    ATTACK_TARGET,
    FEINT_TARGET,
)
from passado.combat.planning.reach import true_arc
from passado.editions.third.damage import DEEP
from passado.editions.third.fumbles import fumble
from passado.editions.third.maneuvers import AllOutAttack
from passado.editions.third.readiness import unready_on_fall
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.geometry import Arc
from passado.model.figure import Figure
from passado.model.sheet import Damage, Mode, Part
from passado.model.target import Target


def _goes_deep(mode: Mode) -> bool:
    return mode.damage is not None and mode.damage.type in DEEP


def grazes_torso(location: Location, mode: Mode) -> bool:
    if location.part in (Part.SKULL, Part.FACE):
        return mode.swung
    return location.part is Part.VITALS and _goes_deep(mode)


def _helmed(figure: Figure) -> bool:
    return any(armor.full_helm for armor in figure.sheet.armor)


def _at_the_slit(game: Game, strike: Strike) -> bool:
    return aims_at(strike, Part.EYE) and _helmed(game[strike.defender])


def _sight(game: Game, strike: Strike, target: Target) -> Target:
    return target.plus(-1 if _helmed(game[strike.attacker]) else 0, "full helm")


def _eye_slit(game: Game, strike: Strike, target: Target) -> Target:
    if _at_the_slit(game, strike):
        return target.without(LOCATION).plus(-10, "eye slit", LOCATION)
    return target


def _bars(game: Game, strike: Strike) -> Iterator[str]:
    if strike.feint:
        return
    if aims_at(strike, Part.EYE) and true_arc(game.state, strike) is Arc.BACK:
        yield "the eyes cannot be hit from behind"
    if _at_the_slit(game, strike) and not (_goes_deep(strike.mode) or strike.tight_beam):
        yield "only a point can pass an eye slit"


def _strong(game: Game, strike: Strike, damage: Damage) -> Damage:
    if not (strike.maneuver.strong and strike.mode.muscle_powered):
        return damage
    flat = isinstance(strike.maneuver, AllOutAttack)
    return damage.but(dice=damage.dice.plus(2)) if flat else strengthened(damage)


def _fumbled(game: Game, strike: Strike) -> Procedure[None]:
    return fumble(CriticalMiss(game, strike.attacker, strike.defender, strike.weapon, strike.mode))


def _made(game: Game, outcome: AttackResult) -> Procedure[None]:
    strike = outcome.strike
    if strike.weapon.natural is Part.FOOT and outcome.result == "missed" and not outcome.critical:
        with unready_on_fall(game, strike.attacker):
            yield from recover_from_kick(game, strike.attacker)


HOOKS = (
    ATTACK_TARGET(_sight, Phase.BASE),
    ATTACK_TARGET(_eye_slit, Phase.BASE),
    FEINT_TARGET(_sight, Phase.BASE),
    ATTACK_BARS(_bars),
    ATTACK_DAMAGE(_strong, Phase.BASE),
    ATTACK_FUMBLED(_fumbled, Phase.BASE),
    ATTACK_MADE(_made, Phase.BASE),
)
