"""Which drawing stands for a body or a weapon. It goes by shape, traits and gear, never by name."""

import re
from functools import lru_cache
from typing import NamedTuple

from passado.model.drawings import CREATURES, HELD, PEOPLE
from passado.model.figure import Figure
from passado.model.sheet import Part, Sheet, Weapon
from passado.traits.body_shapes import legs

_HELMET_DR = 3
_ANIMAL_IQ = 5
_BY_SKILL = (
    (r"crossbow", "crossbow"),
    (r"^bow", "bow"),
    (r"^(guns|gunner|beam weapons|liquid projector|black powder|blowpipe)", "long-gun"),
    (r"rapier|saber|smallsword|fencing", "fencing"),
    (r"knife|gauche|jitte", "knife"),
    (r"two-handed sword", "greatsword"),
    (r"polearm", "polearm"),
    (r"spear|lance", "spear"),
    (r"staff", "staff"),
    (r"sword", "sword"),
    (r"two-handed (axe|flail)", "greataxe"),
    (r"axe|flail", "axe"),
    (r"^throw|sling|bolas|^net", "thrown"),
)
_BLUNT = {"sword": "club", "greatsword": "club", "axe": "mace", "greataxe": "maul"}


class _Body(NamedTuple):
    """What a sheet says of a body."""

    words: str
    """The names of its traits, parts and natural weapons in lower case, one to a line."""
    legs: int
    size: int
    st: int
    iq: int
    substance: str
    armed: bool
    fences: bool
    helmeted: bool

    def has(self, pattern: str) -> bool:
        """Returns whether any of its words starts with a pattern."""
        return re.search(f"^(?:{pattern})", self.words, re.MULTILINE) is not None


def drawing_of(sheet: Sheet) -> str:
    """Returns the drawing that the GM picked for a sheet, or else the one that fits it."""
    picked = sheet.drawing in PEOPLE or sheet.drawing in CREATURES
    return sheet.drawing if picked else fitting_drawing(sheet)


def fitting_drawing(sheet: Sheet) -> str:
    """Returns the key of `PEOPLE` or `CREATURES` that best fits a sheet."""
    gear = [weapon for weapon in sheet.weapons if not weapon.natural]
    words = (
        *sheet.traits,
        *(f"part {part.name}" for part in sheet.plan),
        *(weapon.name for weapon in sheet.weapons if weapon.natural),
    )
    worn = sum(a.dr for a in sheet.armor if Part.SKULL in a.covers and not a.natural)
    body = _Body(
        "\n".join(words).lower(),
        legs(sheet),
        sheet.size,
        sheet.st,
        sheet.iq,
        sheet.body,
        armed=any(weapon.weight for weapon in gear),
        fences=any(weapon_drawing(weapon) == "fencing" for weapon in gear),
        helmeted=worn >= _HELMET_DR,
    )
    return _fitting(body)


@lru_cache(maxsize=256)
def _fitting(body: _Body) -> str:
    return _formless(body) or _legless(body) or _animal(body) or _person(body)


def _formless(body: _Body) -> str | None:
    handless = body.has("no (fine )?manipulators")
    if body.has("insubstantial|spirit$"):
        return "ghost"
    if body.has("invertebrate|part pudding") and body.substance != "living":
        return "ooze" if handless else "vortex"
    if body.substance == "diffuse":
        if body.has(r"no legs \(aerial|body of"):
            return "vortex"
        return "swarm" if handless or body.iq <= _ANIMAL_IQ else "ghost"
    if body.substance == "homogenous" and body.has("no manipulators|sessile"):
        return "plant" if body.has(".*(plant|sessile|wood)") else "ooze"
    return None


def _legless(body: _Body) -> str | None:
    if body.has(r"part .*tentacle|no legs \(aerial"):
        return "tentacled"
    if body.has(r"ichthyoid|no legs \((semi-)?aquatic|part .*\bfin"):
        return "fish"
    return "serpent" if body.has(r"vermiform|no legs \(slither") else None


def _animal(body: _Body) -> str | None:
    handless = body.has("no (fine )?manipulators|quadruped|horizontal")
    if body.legs >= 8:
        return "lizard" if body.has("sharp teeth") else "spider"
    if body.legs >= 6:
        return "insect"
    if body.has(r"flight \(.*wing|part .*wing"):
        return _flyer(body) if handless else "winged"
    if body.legs >= 4 or body.has("part .*(fore|hind)"):
        return _quadruped(body)
    if body.iq <= _ANIMAL_IQ and body.substance == "living" and not (handless or body.armed):
        return "beast"
    if handless and body.substance == "living":
        return "lizard" if body.iq <= _ANIMAL_IQ and body.has("sharp teeth") else "monster"
    return None


def _flyer(body: _Body) -> str:
    toothed = body.has("sharp teeth|fangs") and not body.has(".*beak|feathers")
    if toothed or body.has("scanning sense"):
        return "dragon" if body.size >= 1 else "bat"
    return "gryphon" if body.legs >= 4 and body.size >= 0 else "bird"


def _quadruped(body: _Body) -> str:
    if body.has(r"(.*striker.*)?\b(horns?|tusks?|antlers?)\b"):
        return "horse" if body.has("hooves") and body.has(r".*\(horn\)") else "horned"
    if body.has("hooves") or (body.has("weak bite") and not body.has("talons")):
        return "horse"
    if body.has(r"scales|cold-blooded|extra legs.*cannot kick|.*\bbreath\b(?!-)"):
        return "lizard"
    if body.has("catfall|talons") or (body.has("sharp claws") and body.has("clinging|silence")):
        return "cat"
    if body.st >= 14 and body.has("sharp teeth|.*claws"):
        return "bear"
    return "wolf" if body.has("sharp teeth|fangs") and not body.has("sharp claws") else "beast"


def _person(body: _Body) -> str:
    if body.substance == "homogenous" or (body.substance == "living" and body.has("automaton")):
        return "construct"
    if body.substance == "unliving":
        rots = body.has("bad smell")
        if body.has("electrical|machine|no fine manipulators"):
            return "construct"
        if body.has(r"skeleton|fragile \(brittle|vulnerability \(crushing") and not rots:
            return "skeleton"
        # One with its wits and no stench may pass for living.
        if rots or body.iq <= 8 or body.has(r"social stigma \(dead"):
            return "zombie"
    if body.size >= 1:
        return "brute"
    clawed = body.has("sharp (claws|teeth)") and not body.armed
    if body.size < 0 and (body.iq < 10 or clawed or body.has("scales")):
        return "goblin"
    if clawed and body.iq < 10:
        return "monster"
    savage = body.has(r"sharp teeth|infravision|social stigma \((savage|monster)")
    if body.has("fur$") or (savage and body.iq < 10):
        return "orc"
    if body.helmeted:
        return "armored"
    if body.has("magery"):
        return "wizard"
    return "swashbuckler" if body.fences else "person"


def weapon_drawing(weapon: Weapon) -> str:
    """Returns the key of `HELD` that best fits a weapon."""
    if weapon.is_shield:
        return "shield"
    if not weapon.modes:
        # The players' copy of a weapon is only its drawing.
        return weapon.id if weapon.id in HELD else "club"
    first = weapon.modes[0]
    if weapon.natural or first.spell:
        return "empty"
    found = _by_skill(first.skill_name)
    types = {mode.damage.type for mode in weapon.modes if mode.damage}
    if found == "long-gun" or (not found and first.firearm and weapon.weight):
        return "long-gun" if first.two_handed or first.missile.bulk < -3 else "pistol"
    if not found and not first.melee:
        return "thrown" if first.missile.thrown else "empty"
    if not found and first.reach == (0,):
        return "empty"
    found = found or ("spear" if types == {"imp"} else "sword")
    return found if types & {"cut", "imp"} else _BLUNT.get(found, found)


@lru_cache(maxsize=128)
def _by_skill(skill: str) -> str:
    return next((key for pattern, key in _BY_SKILL if re.search(pattern, skill.lower())), "")


def held_drawings(figure: Figure) -> tuple[str, str]:
    """Returns the drawings of what a figure has in its right hand and in its left."""
    weapons = {weapon.id: weapon for weapon in figure.sheet.weapons}
    hands = {"main": "empty", "off": "empty"}
    for grip in figure.grips:
        if grip.weapon in weapons and grip.hand != "extra":
            hands["off" if grip.hand == "off" else "main"] = weapon_drawing(weapons[grip.weapon])
    main, off = hands.values()
    return (off, main) if figure.sheet.left_handed else (main, off)
