"""ST for one purpose only: Striking ST, Lifting ST, Arm ST and Strongbow.

A character builder's file has these in its damage and Basic Lift already. Only working out a
sheet, or a change to one, adds them. Where a file has counted one wrongly, play puts that right.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from passado.combat.base.hooks import WEAPON_DAMAGE, Wielding
from passado.combat.base.roll_types import Purpose
from passado.combat.body.damage_by_st import swing, thrust
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.sheet import Damage, Part, Sheet
from passado.traits.definition import RollBonus, Status, Trait, TraitDef
from passado.traits.registry import parse_trait

_ONE_ATTACK = r"one attack only[:, ]*(.*)|(\w+) only$"
_ARMS = (None, Part.HAND, Part.ARM)
LEFT_OUT = "Left out of the numbers"
ON_EVERY_ATTACK = "The file adds it to every attack"
"""The modifiers by which a reader marks ST that a file has counted wrongly."""
_MISCOUNTED = f"{LEFT_OUT}|{ON_EVERY_ATTACK}"
_MOST_FOR_A_STRONGBOW = 2
_parse = lru_cache(maxsize=1024)(parse_trait)


def _listings(levels: Mapping[str, int], definition: TraitDef) -> Iterator[Trait]:
    traits = (_parse(written, level) for written, level in levels.items())
    return (trait for trait in traits if trait and trait.definition is definition)


def _only_for(trait: Trait) -> str | None:
    """Returns the name of the one attack that a trait is limited to, or None if it is not."""
    found = trait.modifier(_ONE_ATTACK)
    return found and (found[1] or found[2] or trait.modifiers[-1]).casefold().removesuffix("s")


def _strengthens(trait: Trait, attack: str) -> bool:
    only = _only_for(trait)
    return only is None or only in attack.casefold()


def striking_st(sheet: Sheet, attack: str = "", part: Part | None = Part.TORSO) -> int:
    """Returns the ST behind an attack's damage. By default, that is for no attack in particular.

    `part` is what a natural weapon strikes with, or None for a weapon in hand.
    """
    traits = [each for each in _listings(sheet.traits, _STRIKING) if _strengthens(each, attack)]
    if part in _ARMS:
        traits += _listings(sheet.traits, _ARM)
    return sheet.st + sum(trait.level for trait in traits)


def lifting_st(st: int, levels: Mapping[str, int]) -> int:
    """Returns the ST behind Basic Lift, given a sheet's ST and traits."""
    return st + sum(trait.level for trait in _listings(levels, _LIFTING))


def bow_bonus(sheet: Sheet, skill_name: str, level: int) -> int:
    """Returns how much stronger a bow than its ST a figure can draw."""
    strongbow = skill_name == "Bow" and any(_listings(sheet.traits, _STRONGBOW))
    return max(0, min(level - sheet.dx, _MOST_FOR_A_STRONGBOW)) if strongbow else 0


def _corrected(trait: Trait, game: Game, wielding: Wielding, damage: Damage) -> Damage:
    """Returns a file's damage less ST given to the wrong attack, or plus ST left out."""
    sheet, weapon, mode = wielding.figure.sheet, wielding.weapon, wielding.mode
    if mode.by_formula or not mode.muscle_powered or mode.spread:
        return damage
    name = f"{weapon.name} {mode.usage}"
    right = striking_st(sheet, name, weapon.natural)
    applies = _strengthens(trait, name) and (
        trait.definition is not _ARM or weapon.natural in _ARMS
    )
    if trait.modifier(ON_EVERY_ATTACK) and not applies:
        used = right + trait.level
    elif trait.modifier(LEFT_OUT) and applies:
        used = right - trait.level
    else:
        return damage
    table = swing if mode.swung else thrust
    return damage.but(dice=damage.dice.shifted(table(used), table(right)))


_GRAPPLES = (RollBonus(bonus=1, attribute="ST", purpose=Purpose.GRAPPLING),)
_STRIKING = TraitDef(
    id="striking-st",
    name="Striking ST",
    also=("Striking Strength",),
    leveled=True,
    understands=rf"{_ONE_ATTACK}|(bite|beak|claws?|punch|kick|horns?|tail)$|{_MISCOUNTED}",
    reads_notes_of="one attack only$",
    status_of=lambda trait: Status.PLAYED if trait.modifier(_MISCOUNTED) else Status.SCORES,
    editions=(4,),
    repeats=True,
    hooks=(WEAPON_DAMAGE.own(_corrected, Phase.BASE),),
)
_LIFTING = TraitDef(
    id="lifting-st",
    name="Lifting ST",
    also=("Lifting Strength",),
    leveled=True,
    understands="know your own strength",
    editions=(4,),
    rolls=_GRAPPLES,
)
_ARM = TraitDef(
    id="arm-st",
    name="Arm ST",
    leveled=True,
    understands=f"(two|both|three) arms|note: only applies to efforts to lift|{_MISCOUNTED}",
    hooks=(WEAPON_DAMAGE.own(_corrected, Phase.BASE),),
    editions=(4,),
    rolls=_GRAPPLES,
)
_STRONGBOW = TraitDef(id="strongbow", name="Strongbow", status=Status.SCORES, editions=(4,))

TRAITS = (_STRIKING, _LIFTING, _ARM, _STRONGBOW)
