"""From a fourth-edition sheet to a third-edition one, with an account of what changed."""

import re
from collections.abc import Iterator

from passado.combat.body.body_types import has_hands
from passado.editions.third import arms, derived
from passado.editions.third.armory import Suit, find_suit
from passado.model.sheet import Armor, Mode, Part, Sheet, Weapon
from passado.wording import number

_LOADS = ("no", "light", "medium", "heavy", "extra-heavy")
_CLOTHING = re.compile(r"(?i)\b(?:clothes|clothing|shirt|robes?|shoes)\b")
_MAIL = re.compile(r"(?i)mail\b")
_FULL_HELM = re.compile(r"(?i)\b(?:barrel|great|full) ?-?helm")


def convert(old: Sheet) -> tuple[Sheet, tuple[str, ...]]:
    armor, added = _armor(old)
    load = max(0, old.load + added + sum(arms.weight_of(w) - w.weight for w in old.weapons))
    new = old.but(
        edition=3,
        hp=max(1, old.ht + old.hp - old.st) if _manlike(old) else old.hp,
        fp=old.fp and max(0, old.st + old.fp - old.ht),
        thrust=derived.thrust(old.st),
        load=load,
        encumbrance=derived.encumbrance(load, old.st),
        skills=_skills(old),
        armor=armor,
        other_gear=(),
        source=old.but(portrait=""),
    )
    new = new.but(
        move=derived.move(new),
        dodge=derived.dodge(new),
        weapons=tuple(arms.converted(old, new, weapon) for weapon in old.weapons),
    )
    return new, tuple(dict.fromkeys(_changes(old, new)))


def _manlike(sheet: Sheet) -> bool:
    """Returns whether a fighter is humanlike, so that its HP follow HT.

    A beast has its own: "HT 12/28".
    """
    return -2 <= sheet.size <= 0 and sheet.hexes == 1 and has_hands(sheet)


def _skills(old: Sheet) -> dict[str, int]:
    merged = [name.casefold() for name in arms.FENCING_SKILLS]
    skills = {name: level for name, level in old.skills.items() if name.casefold() not in merged}
    fencing = max(derived.level(old, name) for name in merged)
    return {derived.FENCING: fencing, **skills} if fencing else skills


def _armor(old: Sheet) -> tuple[tuple[Armor, ...], float]:
    """Returns a sheet's armor in third edition, and how many pounds more it weighs."""
    worn = [piece for piece in old.armor if not piece.natural]
    names = (*old.other_gear, *(piece.name for piece in worn))
    suit = max(filter(None, map(find_suit, names)), key=lambda suit: suit.dr, default=None)
    if suit is None:
        return tuple(map(_by_its_dr, old.armor)), 0
    replaced = [piece for piece in worn if _belongs_to(suit, piece)]
    others = [piece for piece in old.armor if piece not in replaced]
    weights = [piece.weight for piece in replaced]
    added = 0 if None in weights else suit.weight - sum(filter(None, weights))
    return (_whole(suit, others), *map(_by_its_dr, others)), added


def _belongs_to(suit: Suit, piece: Armor) -> bool:
    """Returns whether a piece is part of a suit, as sleeves and boots are unless they are better
    than it.
    """
    if Part.TORSO in piece.covers:
        return find_suit(piece.name) is suit
    return piece.dr <= suit.dr and Part.EYE not in piece.covers and not piece.side


def _whole(suit: Suit, others: list[Armor]) -> Armor:
    """Returns a suit as one piece of armor, less the parts that better pieces cover."""
    worn = (p for p in others if not p.natural and Part.TORSO not in p.covers)
    better = [p for p in worn if p.dr > suit.dr or p.side]
    left_out = {Part.EYE, *(part for piece in better for part in piece.covers)}
    covers = tuple(part for part in Part if part not in left_out)
    return Armor(covers=covers, **suit.model_dump(exclude={"aliases"}))


def _by_its_dr(piece: Armor) -> Armor:
    clothing = piece.dr == 1 and _CLOTHING.search(piece.name)
    if piece.pd or piece.natural or piece.dr < 1 or clothing:
        return piece
    pd = {1: 1, 2: 2, 3: 2, 4: 3}.get(piece.dr, 4)
    piece = piece.but(pd=pd, full_helm=bool(_FULL_HELM.search(piece.name)))
    weakness = piece.dr_against.get("cr", piece.dr)
    if _MAIL.search(piece.name) and weakness < piece.dr:
        return piece.but(dr_against={"imp": weakness}, pd_against={"imp": 1})
    return piece


def _changes(old: Sheet, new: Sheet) -> Iterator[str]:
    scores = (
        ("HP", old.hp, new.hp),
        ("Fatigue", old.fp, new.fp),
        ("Move", old.move, new.move),
        ("Dodge", old.dodge, new.dodge),
    )
    yield from (f"{name} {was} → {now}" for name, was, now in scores if was != now)
    if new.encumbrance != old.encumbrance:
        yield f"{number(new.load)} lb is {_LOADS[new.encumbrance]} encumbrance"
    if (fencing := new.skills.get(derived.FENCING)) and derived.FENCING not in old.skills:
        yield f"Fencing {fencing}"
    for was, now in zip(old.weapons, new.weapons, strict=True):
        if not now.natural and (differences := list(_differences(was, now))):
            yield f"{now.noun}: {', '.join(differences)}"
    shields = [weapon for weapon in new.weapons if weapon.shield_bonus > derived.SMALL_SHIELD_PD]
    if shields and any(mode.fencing for weapon in new.weapons for mode in weapon.modes):
        yield f"no fencing Parry while the {shields[0].noun} is in hand"
    for piece in new.armor:
        if all(piece.name != was.name for was in old.armor):
            yield f"a suit of {piece.name.lower()}: PD {piece.pd}, DR {piece.dr}"
        elif piece.pd:
            yield f"{piece.name.lower()}: PD {piece.pd}"


def _differences(was: Weapon, now: Weapon) -> Iterator[str]:
    if now.shield_bonus:
        yield f"DB {was.shield_bonus} → PD {now.shield_bonus}"
    if now.block != was.block:
        yield f"Block {was.block} → {now.block}"
    if not (was.modes and now.modes):
        return
    before, after = was.modes[0], now.modes[0]
    if after.skill != before.skill:
        yield f"skill {before.skill} → {after.skill}"
    if before.parry and after.parry != before.parry:
        yield f"Parry {before.parry} → {after.parry}"
    if _damages(was.modes) != _damages(now.modes):
        yield f"{_damages(was.modes)} → {_damages(now.modes)}"


def _damages(modes: tuple[Mode, ...]) -> str:
    return " or ".join(dict.fromkeys(str(mode.damage) for mode in modes if mode.damage))
