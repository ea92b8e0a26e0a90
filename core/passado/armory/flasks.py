"""Weapons for the flasks that a file lists only as gear."""

from passado.armory.items import MOST_COPIES, find_equipment
from passado.armory.notation import numbered, rank
from passado.armory.wielding import wielded
from passado.model.sheet import Sheet, Weapon


def with_flasks(sheet: Sheet) -> Sheet:
    """Returns a fourth-edition sheet with the armory's weapon for each flask that has none."""
    armed = {weapon.name for weapon in sheet.weapons}
    flasks: list[Weapon] = []
    for entry in sheet.entries or ():
        if entry.kind != "item" or entry.name in armed or sheet.edition != 4:
            continue
        found = find_equipment("Acid Flask" if entry.name.casefold() == "acid" else entry.name)
        if found and found.item.flask:
            weapon = wielded(sheet, found, with_shield=False)
            modes = tuple(mode.but(sources=(entry.name,)) for mode in weapon.modes)
            flasks += [weapon.but(modes=modes)] * min(entry.level or 1, MOST_COPIES)
    if not flasks:
        return sheet
    return sheet.but(weapons=numbered(sorted([*sheet.weapons, *flasks], key=rank)))
