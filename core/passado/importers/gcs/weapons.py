"""The weapons of a GCS sheet, gathered from its gear, traits, skills and spells."""

import re
from collections import defaultdict
from collections.abc import Collection

from passado.armory import find_equipment
from passado.armory.items import quality_in
from passado.armory.natural import has_hands, natural_weapons
from passado.armory.notation import numbered, rank, slug
from passado.dice import THREE_DICE
from passado.importers.attacks import FOLLOW_UP, copies, follow_up_note, without_size_reach
from passado.importers.gcs.document import DamageFormula, Document, Row, Usage, all_rows
from passado.importers.gcs.load import pounds
from passado.importers.gcs.modes import ModeReader
from passado.importers.gcs.shields import bonus_is_switched_off, defense_bonus
from passado.importers.imported import check_attack_count
from passado.importers.terms import PUNCH_KICK_BITE, striking_part
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.wording import Routine, listed

_PLAIN = ("punch", "kick", "bite")
_WOUNDING = {"imp": 2, "cut": 1.5}


def read_weapons(sheet: Sheet, document: Document, warnings: list[str]) -> tuple[Weapon, ...]:
    abilities, gear = document.abilities, document.gear
    check_attack_count(sum(len(row.weapons) for row in (*abilities, *gear, *_drawable(document))))
    reader = ModeReader(sheet, document, warnings)
    weapons = []
    for row in gear:
        usages = _visible_attacks(row, warnings)
        if usages and all(usage.usage.casefold() in PUNCH_KICK_BITE for usage in usages):
            # Boots and knuckles are worn, not held.
            weapons += _natural(row, usages, reader, named_by_usage=False)
        elif usages or defense_bonus(row):
            held = without_size_reach(_held(row, usages, reader), sheet, warnings)
            weapons += copies(held, row.count, warnings)
    for row in _drawable(document):
        if usages := _visible_attacks(row, warnings):
            held = without_size_reach(_held(row, usages, reader), sheet, warnings)
            weapons += copies(held.but(stowed=True), row.count, warnings)
    for row in abilities:
        usages = _visible_attacks(row, warnings)
        plain = {PUNCH_KICK_BITE.get(usage.usage.casefold()) for usage in usages} - {None}
        is_body = len(plain) > 1 or row.name.casefold() == "natural attacks"
        weapons += _natural(row, usages, reader, named_by_usage=is_body)
    _warn_of_unused(document, warnings)
    return complete_weapons(
        weapons, sheet, {location.id for location in document.locations}, warnings
    )


def _drawable(document: Document) -> list[Row]:
    """Returns the carried weapons that are not in use, but for shields and what is worn."""
    return [
        row
        for row in document.stowed
        if not (defense_bonus(row) or any(row.bonuses("dr_bonus")))
        and any(usage.usage.casefold() not in PUNCH_KICK_BITE for usage in row.weapons)
    ]


def complete_weapons(
    weapons: list[Weapon], sheet: Sheet, places: Collection[str], warnings: list[str]
) -> tuple[Weapon, ...]:
    """Returns the weapons in a sheet's order, with a punch and a kick added if missing.

    `places` are the body's hit locations, if they are known.
    """
    weapons = _with_punch_and_kick(weapons, sheet, places, warnings)
    with_shield = any(weapon.is_shield for weapon in weapons)
    weapons = [_best_mode_first(weapon, with_shield=with_shield) for weapon in weapons]
    return numbered(sorted(weapons, key=_order))


def _visible_attacks(row: Row, warnings: list[str]) -> list[Usage]:
    """Returns a row's visible attacks, with any follow-up moved into the others' notes."""
    if any(usage.hide for usage in row.weapons):
        warnings.append(f"{row.name} has attacks that the sheet hides; they were left out.")
    shown = [usage for usage in row.weapons if not usage.hide]
    follow_ups = [usage for usage in shown if FOLLOW_UP.match(usage.usage)]
    carriers = [usage for usage in shown if usage not in follow_ups]
    if not follow_ups:
        return carriers
    if not carriers and any(FOLLOW_UP.match(each.name) for each in row.active_modifiers):
        # Its modifier says what carries it.
        return follow_ups
    texts = [_follow_up_text(usage) for usage in follow_ups]
    if not carriers:
        warnings.append(follow_up_note(row.name, texts))
    return [
        usage.model_copy(
            update={"usage_notes": "; ".join(filter(None, [*texts, usage.usage_notes]))}
        )
        for usage in carriers
    ]


def _follow_up_text(usage: Usage) -> str:
    how = "linked" if usage.usage.casefold().startswith("link") else "follow-up"
    return f"{how} {_damage_text(usage)} {usage.usage_notes}".strip()


def _damage_text(usage: Usage) -> str:
    formula = usage.damage or DamageFormula()
    return usage.calc.damage if usage.calc else f"{formula.st}{formula.base} {formula.type}"


def _held(row: Row, usages: list[Usage], reader: ModeReader) -> Weapon:
    blocks = [(usage, reader.block(usage, row.name)) for usage in usages]
    block = max((score for _, score in blocks if score is not None), default=None)
    bonus = defense_bonus(row)
    if block is not None and not bonus and not bonus_is_switched_off(row):
        known = find_equipment(row.name)
        bonus = known.item.shield_bonus if known else 0
        reader.warnings.append(f"{row.name} gives no Defense Bonus on the sheet; {bonus} is used.")
    # An entry with a Block and no reach, as a cloak has, is no attack.
    attacks = [usage for usage, score in blocks if score is None or usage.reach]
    weight = pounds(row.weight, reader.warnings)
    return Weapon(
        id=slug(row.name),
        name=row.name or "Weapon",
        modes=tuple(
            mode for usage in attacks for mode in reader.modes(usage, row, row.name, natural=False)
        ),
        weight=max(0, weight),
        quality=quality_in(" ".join(each.name for each in (row, *row.active_modifiers))),
        shield_bonus=bonus,
        block=block,
        large_shield=bool(bonus and re.search(r"(?i)large.*shield|shield.*large", row.name)),
    )


def _natural(
    row: Row, usages: list[Usage], reader: ModeReader, *, named_by_usage: bool
) -> list[Weapon]:
    """Returns a weapon for each part of the body that the row strikes with."""
    modes: dict[tuple[str, Part], list[Mode]] = defaultdict(list)
    for usage in usages:
        name = row.name or "Attack"
        if named_by_usage:
            name = PUNCH_KICK_BITE.get(usage.usage.casefold(), usage.usage) or name
        part = striking_part(usage.usage) or striking_part(row.name) or Part.HAND
        modes[name, part] += reader.modes(usage, row, name, natural=True)
    return [
        Weapon(id=slug(name), name=name, natural=part, modes=tuple(each))
        for (name, part), each in modes.items()
    ]


def _with_punch_and_kick(
    weapons: list[Weapon], sheet: Sheet, places: Collection[str], warnings: list[str]
) -> list[Weapon]:
    """Adds a punch and a kick where they are missing, and the Judo parry that GCS leaves out."""
    if not has_hands(sheet) or (places and Part.HAND not in places):
        return weapons
    *_, punch, kick = natural_weapons(sheet)
    ids = {weapon.id for weapon in weapons}
    missing = [each for each in (punch, kick) if each.id not in ids]
    if missing:
        names = listed([each.id for each in missing], "or")
        warnings.append(Routine(f"The sheet has no {names}; the usual scores are used."))
    ours = punch.modes[0]

    def with_judo(mode: Mode) -> Mode:
        better = ours.skill_name == "Judo" and (ours.parry or 0) >= (mode.parry or 0)
        return mode.but(parry=ours.parry, skill_name="Judo") if better else mode

    return [
        weapon.but(modes=tuple(map(with_judo, weapon.modes))) if weapon.id == "punch" else weapon
        for weapon in (*weapons, *missing)
    ]


def _warn_of_unused(document: Document, warnings: list[str]) -> None:
    used = {id(row) for row in (*document.abilities, *document.gear, *_drawable(document))}
    rows = all_rows((*document.traits, *document.equipment, *document.other_equipment))
    unused = dict.fromkeys(
        row.name
        for row in rows
        if id(row) not in used and (row.weapons or any(row.bonuses("dr_bonus")))
    )
    if unused:
        warnings.append(f"Left out, as the sheet does not have them in use: {'; '.join(unused)}.")


def _best_mode_first(weapon: Weapon, *, with_shield: bool) -> Weapon:
    modes = sorted(
        dict.fromkeys(weapon.modes),
        key=lambda mode: (not mode.melee, with_shield and mode.two_handed, -mode.skill),
    )
    return weapon.but(modes=tuple(modes))


def _order(weapon: Weapon) -> tuple[int, int, float]:
    best = max(map(_expected_injury, weapon.modes), default=0)
    melee = max((_expected_injury(mode) for mode in weapon.modes if mode.melee), default=0)
    if not weapon.natural:
        return rank(weapon), weapon.stowed, -(melee or best)
    if weapon.id in _PLAIN:
        return rank(weapon), 1, _PLAIN.index(weapon.id)
    # Claws come before fists; spells, breath and holds come after.
    strikes = melee and all(map(_is_plain_blow, weapon.modes))
    return rank(weapon), 0 if strikes else 2, -best


def _is_plain_blow(mode: Mode) -> bool:
    """Returns whether a mode does ST-based damage with no other effect than a follow-up."""
    return mode.muscle_powered and (
        not mode.damage_text or bool(FOLLOW_UP.search(mode.damage_text))
    )


def _expected_injury(mode: Mode) -> float:
    """Returns a rough expected injury per attack, used only to order weapons."""
    if mode.damage is None:
        return 0
    dice = mode.damage.dice
    hits = sum(chance for roll, chance in THREE_DICE.chances().items() if roll <= mode.skill)
    average = max(1, (dice.lowest + dice.highest) / 2)
    return float(hits) * average * _WOUNDING.get(mode.damage.type, 1)
