"""Damage Resistance and its modifiers, which a sheet holds as a layer of natural armor."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from passado.model.damage_kinds import ENERGIES
from passado.model.sheet import DAMAGE_TYPES, Armor, Part
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.modifier_text import is_harmless, is_plainly, kinds_after
from passado.traits.registry import known_traits

ALL_BUT_THE_EYES = tuple(part for part in Part if part is not Part.EYE)
_TORSO = (Part.TORSO, Part.VITALS)
PLACES: dict[str, tuple[Part, ...]] = {part.value.rstrip("s"): (part,) for part in Part} | {
    "torso": _TORSO,
    "chest": _TORSO,
    "body": (*_TORSO, Part.GROIN),
    "head": (Part.SKULL, Part.FACE),
    "limb": (Part.ARM, Part.LEG),
    "extremitie": (Part.HAND, Part.FOOT),
    "feet": (Part.FOOT,),
}
"""The parts that each word for a place stands for, less any final s."""

_KIND_ONLY = rf"(?=(?:{'|'.join((*ENERGIES.values(), *DAMAGE_TYPES.values()))})\b[\w /]* only$)"
LIMITED = rf"limited(?: defense)?|(?:only )?(?:vs\.?|versus|against)|{_KIND_ONLY}"
SPECIAL = (
    r"hardened(?:,? \+?\d\b(?!%))?|(?:semi.?)?ablative|force.?field|includ(?:es|ing) (?:the )?eyes"
)
"""The modifiers, besides `LIMITED`, that a sheet's total DR cannot show."""
_PLACE = rf"\b({'|'.join(PLACES)})s?\b"
_FRONT = r"(?:directional[ :(]*)?front(?: only)?\)?$"
_OTHERS = (
    rf"{SPECIAL}|tough skin|flexible|can.?t wear armor|includes internal"
    rf"|(?:partial|{_PLACE})(?:.* only\)?$)?|{_FRONT}|directional$|\d$"
)


def with_modifiers(armor: Armor, modifiers: Sequence[str]) -> Armor:
    """Returns a layer of armor with what some modifiers of Damage Resistance make of it."""
    limited = kinds_after(modifiers, LIMITED, _OTHERS)
    words = ", ".join(limited.others).casefold()
    hardened = re.search(r"hardened(?:[,:]? (?:level )?\+?(\d)\b(?!%))?", words)
    ablative = "semi-ablative" if re.search("semi.?abl", words) else "ablative"
    everywhere = re.search(r"force.?field|includ\w+ (the )?eyes", words)
    if everywhere and armor.covers == ALL_BUT_THE_EYES:
        armor = armor.but(covers=tuple(Part))
    if limited.kinds:
        armor = armor.but(dr=0, dr_against=dict.fromkeys(limited.kinds, armor.dr))
    return armor.but(
        flexible=armor.flexible or bool(re.search("tough skin|flexible", words)),
        front_only=armor.front_only or any(re.match(rf"(?i){_FRONT}", m) for m in limited.others),
        hardened=int(hardened[1] or 1) if hardened else 0,
        ablative=ablative if "ablative" in words else "",
        on_top=bool(limited.kinds or re.search(SPECIAL, words)),
    )


@lru_cache(maxsize=512)
def armor_of(trait: Trait) -> Armor:
    """Returns the layer of armor that a trait gives. Unless it is `on_top`, totals include it."""
    placing = (m for m in trait.modifiers if re.match(rf"(?i)partial|{_PLACE}", m))
    words = re.findall(_PLACE, " ".join(placing).casefold())
    places = {part for word in words for part in PLACES[word]}
    covers = tuple(part for part in Part if part in places) or ALL_BUT_THE_EYES
    plain = Armor(name=trait.written, covers=covers, dr=trait.level, natural=True)
    return with_modifiers(plain, trait.modifiers)


def natural_armor(levels: Mapping[str, int]) -> list[Armor]:
    """Returns the layer of each Damage Resistance among a sheet's traits."""
    return [armor_of(t) for t in known_traits(levels) if t.definition is DAMAGE_RESISTANCE]


def _status(trait: Trait) -> Status:
    _, clear, others = kinds_after(trait.modifiers, LIMITED, _OTHERS)
    known = all(is_plainly(_OTHERS, each) or is_harmless(each) for each in others)
    armor = armor_of(trait)
    if not (clear and known) or ("directional" in trait.written.casefold()) > armor.front_only:
        return Status.REMINDER
    return Status.PLAYED if armor.on_top else Status.SCORES


DAMAGE_RESISTANCE = TraitDef(
    id="damage-resistance",
    name="Damage Resistance",
    also=("DR",),
    leveled=True,
    repeats=True,
    understands=".*",
    reads_notes_of="limited|directional",
    status_of=_status,
)
TRAITS = (DAMAGE_RESISTANCE,)
