"""Reading stat blocks in tests."""

from passado.importers.statblock import read_statblock

SCORES = "ST 10; DX 10; IQ 10; HT 10."


def read(text, scores=SCORES):
    return read_statblock(f"Someone\n{scores}\n{text}")


def summary(mode):
    """Such as "14 1d+3 cut C,1", or "12 1d imp 100/150" for a missile."""
    where = ",".join(str(yards or "C") for yards in mode.reach) or mode.missile.range
    return f"{mode.skill} {mode.damage} {where}".strip()


def attacks(sheet):
    """By name, but for the punch and the kick."""
    others = (weapon for weapon in sheet.weapons if weapon.id not in ("punch", "kick"))
    return {weapon.name: [summary(mode) for mode in weapon.modes] for weapon in others}


def dr(sheet, part):
    return sum(armor.dr for armor in sheet.armor if part in armor.covers)


def told(imported):
    return "\n".join(imported.warnings)
