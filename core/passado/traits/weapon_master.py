"""Weapon Master: more damage, and half the Rapid Strike and parry penalties, with its weapons."""

import re
from collections.abc import Iterator
from functools import lru_cache

from passado.combat.base.hooks import MASTERY, WEAPON_DAMAGE, Wielding
from passado.engine.game import Game
from passado.model.sheet import Damage
from passado.traits.definition import Status, Trait, TraitDef

_FENCING = "rapier|saber|sabre|smallsword|main-gauche|fencing"
_SWORDS = rf"(broad|short|long|great)?sword|katana|cutlass|{_FENCING}"
_BLADES = f"{_SWORDS}|knife|dagger"
_CLASSES = {
    "sword": _SWORDS,
    "fencing": _FENCING,
    "blade": _BLADES,
    "bladed": _BLADES,
    "edged": f"{_BLADES}|axe|polearm",
    "knive": "knife|dagger",
    "bow": "(long|short)?bow",
    "stave": "(quarter)?staff",
    "pole": "(quarter)?staff|spear|polearm",
    "thrown": "thrown|throwing",
    "missile": "(long|short|cross)?bow|sling|blowpipe",
    "knightly": r"(broad|short)sword|two-handed (sword|axe)|axe|mace|flail|lance|knife|shield",
}
"""The weapons and skills in each class, by the word that a specialty has for it."""
_ALL = re.compile(r"(?i)(all|any)( muscle.powered)?( weapons)?$|$")
_SIZE_OF_CLASS = r"(one|two|all|any)\b|(an? )?(small|medium|large) class"
"""The modifiers by which GCS prices it. Their notes name the weapons."""
ALSO_WITH = "Also with"
"""The start of a modifier that names one more skill, to which a file gives the damage bonus."""
_MOST_PER_DIE = 2


def _pieces(specialty: str) -> list[str]:
    return re.split(r",|&|\+|/|\band\b", specialty.casefold())


def _word(piece: str) -> str:
    """Returns the word for a weapon or a class, as "sword" for "all swords"."""
    return re.sub(r"\ball\b|\bweapons?\b", "", piece).strip().removesuffix("s")


def _status(trait: Trait) -> Status:
    """Returns its status. A class that is not known, and that no skill explains, is a reminder."""
    if _ALL.match(trait.specialty) or trait.modifier(ALSO_WITH):
        return Status.PLAYED
    classes = (each for each in _pieces(trait.specialty) if re.search(r"weapons|class", each))
    return Status.PLAYED if all(_word(each) in _CLASSES for each in classes) else Status.REMINDER


@lru_cache(maxsize=1024)
def _covers(specialty: str, weapon: str, skill: str) -> bool:
    """Returns whether a specialty, such as "Swords" or "Axe and Shield", includes a weapon."""
    if _ALL.match(specialty):
        return True
    for word in map(_word, _pieces(specialty)):
        names = _CLASSES.get(word, re.escape(word))
        if word and re.search(rf"\b({names})s?\b", f"{weapon} {skill}".casefold()):
            return True
    return False


def _applies(trait: Trait, wielding: Wielding) -> bool:
    weapon, mode = wielding.weapon, wielding.mode
    held = weapon.natural is None and not mode.firearm
    also = f"{ALSO_WITH} {mode.skill_name}".casefold() in map(str.casefold, trait.modifiers)
    return held and (also or _covers(trait.specialty, weapon.name, mode.skill_name))


def _masters(trait: Trait, game: Game, wielding: Wielding) -> Iterator[str]:
    if _applies(trait, wielding):
        yield trait.name


def _adds_damage(trait: Trait, game: Game, wielding: Wielding, damage: Damage) -> Damage:
    """Adds 1 a die at a skill of DX+1 and 2 at DX+2, unless the sheet gave the damage itself."""
    sheet, mode = wielding.figure.sheet, wielding.mode
    if not (sheet.edition == 4 and mode.by_formula and _applies(trait, wielding)):
        return damage
    # The mode's own skill has had any lack of ST taken off.
    level = sheet.skills.get(mode.skill_name, mode.skill)
    per_die = max(0, min(level - sheet.dx, _MOST_PER_DIE))
    return damage.but(dice=damage.dice.plus(per_die * damage.dice.count))


TRAITS = (
    TraitDef(
        id="weapon-master",
        name="Weapon Master",
        specialized=True,
        understands=f"{_SIZE_OF_CLASS}|{ALSO_WITH}",
        reads_notes_of=_SIZE_OF_CLASS,
        status_of=_status,
        hooks=(MASTERY.own(_masters), WEAPON_DAMAGE.own(_adds_damage)),
    ),
)
