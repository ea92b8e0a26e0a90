"""Reading the kinds of a weapon's damage from its name, its notes and its modifiers."""

import re
from collections.abc import Sequence

from passado.model.damage_kinds import (
    ACID,
    BEAM,
    COLD,
    ELECTRICITY,
    ENERGIES,
    FIRE,
    MATERIALS,
    mentioned,
    with_kinds,
)
from passado.model.entry import Entry
from passado.model.sheet import Mode, Sheet, Weapon

_TYPES = {
    FIRE: ("burn",),
    BEAM: ("burn",),
    ELECTRICITY: ("burn", "fat"),
    ACID: ("cor", "burn", "tox"),
    COLD: ("burn", "cor", "fat", "tox"),
}
"""The types of damage that each energy can do. A Fire Axe cuts like any other."""
_ABOUT_SOMETHING_ELSE = re.compile(
    r"(?i)(?:\b(?:follow[- ]?up|f/u|linked|plus|not?|non|unless|except|against|vs|if|requires"
    r"|nuisance|accessibility|immune|resist\w*|vulnerable)\b|\+ ?\d+d).*"
)


def with_read_kinds(sheet: Sheet) -> Sheet:
    """Returns a sheet whose weapons have the kinds that its own words give them."""
    weapons = tuple(read_kinds(weapon, sheet.entries or ()) for weapon in sheet.weapons)
    return sheet.but(weapons=weapons, source=sheet.source and with_read_kinds(sheet.source))


def read_kinds(weapon: Weapon, entries: Sequence[Entry] = ()) -> Weapon:
    """Returns a weapon with the kinds in its own words, and in those of the entries behind it."""
    sources = {weapon.name, *(mode.sources[0] for mode in weapon.modes if mode.sources)}
    own = [entry for entry in entries if entry.name in sources]
    # Entries of one name, such as two Innate Attacks, cannot be told apart.
    own = [e for e in own if all(other == e for other in own if other.name == e.name)]
    words = _joined(weapon.name, *(w for e in own for w in (e.name, *e.modifiers)))
    # Notes may go on about anything, so only their first phrase is taken to describe it.
    words += _joined(*(re.split(r"[.;]", entry.notes)[0] for entry in own))
    materials = mentioned(MATERIALS, words)
    if weapon.natural:
        materials = tuple(kind for kind in materials if kind not in ("iron", "wood"))
    if any(entry.kind == "spell" for entry in own):
        materials = (*materials, "magic")
    return weapon.but(
        kinds=tuple(dict.fromkeys((*weapon.kinds, *materials))),
        modes=tuple(_with_energy(mode, words) for mode in weapon.modes),
    )


def _joined(*phrases: str) -> str:
    return "".join(f"{_ABOUT_SOMETHING_ELSE.sub('', phrase)}; " for phrase in phrases)


def _with_energy(mode: Mode, words: str) -> Mode:
    if (damage := mode.damage) is None:
        return mode
    own = _joined(mode.usage, mode.damage_text, mode.note)
    for text in (own, words):
        # An ice dagger that is conjured is cold, whatever its type.
        kinds = [
            kind
            for kind in mentioned(ENERGIES, text)
            if damage.type in _TYPES[kind] or (kind == COLD and not mode.muscle_powered)
        ]
        if kinds:
            damage = with_kinds(damage, kinds)
            break
    return mode.but(damage=with_kinds(damage, mentioned(MATERIALS, _joined(mode.usage))))
