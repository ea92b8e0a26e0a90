"""The skills and attributes that a figure can roll against, with the usual defaults."""

from passado.errors import Refused
from passado.model.sheet import Sheet
from passado.model.target import Target

_DEFAULTS = {
    "Acrobatics": ("DX", -6),
    "Acting": ("IQ", -5),
    "Observation": ("Per", -5),
    "Riding": ("DX", -5),
    "Tactics": ("IQ", -6),
}


def rollable(sheet: Sheet) -> dict[str, int]:
    """Attributes, then known skills, then the usual ones at their defaults."""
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
