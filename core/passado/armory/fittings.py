"""Sights and mounts that a file lists as gear of their own."""

from passado.armory.notation import beside_features, features_in, ranged
from passado.model.entry import Entry
from passado.model.sheet import Mode, Sheet, Weapon


def _fitted(weapon: Weapon, entry: Entry) -> Weapon:
    def fit(mode: Mode) -> Mode:
        fitted = ranged(mode, 0, **features_in(entry.name))
        return fitted.but(sources=(*mode.sources, entry.name)) if mode.firearm else mode

    return weapon.but(modes=tuple(map(fit, weapon.modes)))


def _has(gun: Weapon, entry: Entry) -> bool:
    pairs = zip(gun.modes, _fitted(gun, entry).modes, strict=True)
    return all(was.missile == now.missile for was, now in pairs)


def with_fittings(sheet: Sheet) -> Sheet:
    """Returns the sheet with each such item on the guns that have it, or else on its only gun."""
    for entry in sheet.entries or ():
        if entry.kind == "item" and features_in(entry.name) and not beside_features(entry.name):
            guns = [w for w in sheet.weapons if not w.natural and any(m.firearm for m in w.modes)]
            chosen = [gun for gun in guns if _has(gun, entry)] or ([] if guns[1:] else guns)
            weapons = (_fitted(w, entry) if w in chosen else w for w in sheet.weapons)
            sheet = sheet.but(weapons=tuple(weapons))
    return sheet
