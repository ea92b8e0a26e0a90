"""Damage to a weapon or a shield."""

import math
from fractions import Fraction
from typing import TypedDict

from passado.combat.attacks.injury import multiplied
from passado.combat.base.attack_types import Hit
from passado.combat.body.held_items import let_go
from passado.engine.game import Game
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.traits.injury_tolerance import MULTIPLIERS


class WeaponDamage(TypedDict):
    weapon: str
    lost: int
    """The HP that it has lost."""


BATTERED = EffectType("battered", WeaponDamage, of_weapon=True, carried=True)

_SHIELDS = ((2, 5, 20), (8, 6, 30), (15, 7, 40), (math.inf, 9, 60))
"""The heaviest of each kind in pounds, with its DR and HP."""
_BLADES = ("sword", "knife", "rapier", "saber", "fencing", "gauche", "jitte", "sai")


def _body(weapon: Weapon) -> str:
    return "unliving" if any(mode.stocked for mode in weapon.modes) else "homogenous"


def dr_and_hp(weapon: Weapon) -> tuple[int, int]:
    """Returns a weapon's DR and HP.

    No sheet gives them, so they come from its weight and material.
    """
    if weapon.is_shield:
        pounds = weapon.weight or 7.5 * weapon.shield_bonus
        return next((dr, hp) for most, dr, hp in _SHIELDS if pounds <= most)
    bulk = math.cbrt(weapon.weight or 2)
    if _body(weapon) == "unliving":
        return 4, math.ceil(4 * bulk)
    skills = " ".join(mode.skill_name.lower() for mode in weapon.modes)
    return 6 if any(blade in skills for blade in _BLADES) else 4, math.ceil(8 * bulk)


def hp_left(figure: Figure, weapon: Weapon) -> int:
    lost = sum(each["lost"] for each in BATTERED.all(figure) if each["weapon"] == weapon.id)
    return dr_and_hp(weapon)[1] - int(lost)


def damage_weapon(game: Game, owner: str, weapon: Weapon, hit: Hit) -> None:
    """Applies a hit to a weapon or a shield, which breaks when its HP are gone."""
    (dr, full), was = dr_and_hp(weapon), hp_left(game[owner], weapon)
    through = max(0, hit.basic - math.floor(dr / hit.damage.divisor))
    usual = Fraction(3, 2) if hit.damage.type == "cut" else Fraction(1)
    times = MULTIPLIERS[_body(weapon)].get(hit.damage.type, usual)
    harm = max(1, math.floor(through * times)) if through else 0
    name, left = weapon.noun, was - harm
    working = f"{hit.damage.dice} rolls {hit.basic} − DR {dr} = {through}"
    if harm:
        if times != 1:
            working += f", {multiplied(times)} = {harm}"
        working += f" · HP {was} → {max(0, left)}"
        game.remove_effects(owner, BATTERED.where(lambda each: each["weapon"] == weapon.id))
    fate = "breaks" if left <= 0 else "is damaged" if harm else "takes no harm"
    text = f"{game[owner].name}’s {name} {fate}."
    game.note(text, owner, hit.roll, working=working, kind="condition" if harm else "action")
    if left <= 0:
        let_go(game, owner, weapon.id)
    elif harm:
        data = WeaponDamage(weapon=weapon.id, lost=full - left)
        damaged = BATTERED.make(data, label=f"{name} at {left} of {full} HP")
        game.add_effect(owner, damaged, stack=True)
