"""The skills and attributes that a figure can roll against, with the usual defaults."""

import re
from typing import get_args

from passado.combat.base.roll_types import Attribute, Purpose
from passado.combat.base.success_rolls import roll_target
from passado.engine.game import Game
from passado.errors import Refused
from passado.model.figure import Figure
from passado.model.sheet import Sheet
from passado.model.target import Target

_DEFAULTS = {
    "Acrobatics": ("DX", -6),
    "Acting": ("IQ", -5),
    "Climbing": ("DX", -5),
    "First Aid": ("IQ", -4),
    "Observation": ("Per", -5),
    "Riding": ("DX", -5),
    "Swimming": ("HT", -4),
    "Tactics": ("IQ", -6),
}
_BASED_ON: dict[Attribute, str] = {
    "DX": """Acrobatics, Aerobatics, Aquabatics, Axe/Mace, Beam Weapons, Bicycling, Blowpipe,
        Boating, Bolas, Bow, Boxing, Brawling, Broadsword, Buckler, Climbing, Cloak, Crossbow,
        Dancing, Driving, Dropping, Escape, Fast-Draw, Fencing, Filch, Flail, Forced Entry,
        Free Fall, Garrote, Gunner, Guns, Innate Attack, Judo, Jumping, Karate, Knife, Knot-Tying,
        Kusari, Lance, Lasso, Light Walk, Main-Gauche, Net, Parry Missile Weapons, Pickpocket,
        Piloting, Polearm, Rapier, Riding, Saber, Shield, Shortsword, Sleight of Hand, Sling,
        Smallsword, Spear, Sports, Staff, Stealth, Sumo Wrestling, Throwing, Throwing Art,
        Thrown Weapon, Tonfa, Two-Handed Axe/Mace, Two-Handed Flail, Two-Handed Sword, Whip,
        Wrestling""",
    "HT": """Breath Control, Carousing, Flight, Hiking, Kiai, Lifting, Running, Sex Appeal, Singing,
        Skating, Skiing, Swimming""",
    "Will": "Autohypnosis, Exorcism, Intimidation, Meditation, Mental Strength, Power Blow",
    "Per": """Blind Fighting, Body Language, Detect Lies, Observation, Scrounging, Search, Survival,
        Tracking""",
}
_ATTRIBUTE_OF: dict[str, Attribute] = {
    name.strip().casefold(): attribute
    for attribute, names in _BASED_ON.items()
    for name in names.split(",")
} | {attribute.casefold(): attribute for attribute in get_args(Attribute)}


def based_on(sheet: Sheet, name: str) -> Attribute:
    """Returns the attribute behind a skill. One that is not listed is taken to use IQ."""
    plain = re.split(r"\s*\(|/TL", name)[0].casefold()
    if plain in _ATTRIBUTE_OF:
        return _ATTRIBUTE_OF[plain]
    wielded = any(mode.skill_name == name for weapon in sheet.weapons for mode in weapon.modes)
    return "DX" if wielded else "IQ"


def rollable(sheet: Sheet) -> dict[str, int]:
    """Returns the levels of attributes, then of known skills, then of common skills at default."""
    scores = {
        "DX": sheet.dx,
        "ST": sheet.st,
        "IQ": sheet.iq,
        "HT": sheet.ht,
        "Will": sheet.will,
        "Per": sheet.per,
    }
    known = scores | dict(sorted(sheet.skills.items()))
    defaults = {name: scores[base] + penalty for name, (base, penalty) in _DEFAULTS.items()}
    return known | {name: level for name, level in defaults.items() if name not in known}


def skill(sheet: Sheet, name: str) -> Target:
    levels = rollable(sheet)
    if name not in levels:
        raise Refused(f"{sheet.name} has no skill called {name!r}.")
    return Target(name=name, base=levels[name])


def skill_target(game: Game, figure: Figure, name: str, *purposes: Purpose) -> Target:
    """Returns what a figure rolls against for a skill or an attribute that `rollable` names."""
    score, attribute = skill(figure.sheet, name), based_on(figure.sheet, name)
    return roll_target(
        game, figure, attribute, *purposes, score=None if name == attribute else score
    )
