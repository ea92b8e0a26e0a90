"""The Dodge, Parry and Block that a stat block prints.

Some writers count the shield in and some leave the load out. Where either explains the
difference from the derived score, the derived score is the one that the rules need.
"""

import re
from dataclasses import dataclass

from passado.armory.notation import numbered, rank
from passado.importers.statblock.layout import Score
from passado.model.sheet import Mode, Sheet, Weapon


def with_printed_defenses(sheet: Sheet, scores: dict[str, Score], warnings: list[str]) -> Sheet:
    judge = _Judge(max((weapon.shield_bonus for weapon in sheet.weapons), default=0), warnings)
    if dodge := _number(scores.get("dodge")):
        sheet = sheet.but(dodge=judge.settle("Dodge", dodge, sheet.dodge, sheet.encumbrance))
    if "parry" in scores:
        sheet = sheet.but(weapons=_with_parry(sheet, scores["parry"], judge))
    if block := _number(scores.get("block")):
        sheet = sheet.but(weapons=_with_block(sheet, block, judge))
    return sheet


@dataclass(frozen=True, slots=True)
class _Judge:
    shield_bonus: int
    warnings: list[str]

    def settle(self, defense: str, printed: int, derived: int, load: int = 0) -> int:
        if printed == derived:
            return derived
        explanations = (
            (self.shield_bonus, "include the shield"),
            (load, "leave out the load"),
            (self.shield_bonus + load, "include the shield and leave out the load"),
        )
        if reason := next((why for gap, why in explanations if gap == printed - derived), ""):
            self.warnings.append(f"{defense} {printed} seems to {reason}; {derived} is used.")
            return derived
        if self.shield_bonus:
            self.warnings.append(f"{defense} {printed} is taken to be without the shield.")
        return printed


def _number(score: Score | None) -> int | None:
    match = re.match(r"\d{1,3}", score.value) if score else None
    return int(match[0]) if match else None


def _with_parry(sheet: Sheet, score: Score, judge: _Judge) -> tuple[Weapon, ...]:
    printed = _number(score)
    if not printed:
        return tuple(
            weapon.but(modes=tuple(mode.but(parry=None) for mode in weapon.modes))
            for weapon in sheet.weapons
        )
    parries = [(w, mode) for w in sheet.weapons for mode in w.modes if mode.parry is not None]
    named = [pair for pair in parries if _is_named(*pair, score.remark.casefold())]
    if not parries or (not named and _names_a_skill(sheet, score.remark)):
        judge.warnings.append(f"Parry {score} has no weapon to go with it, and was left out.")
        return sheet.weapons
    weapon, first = (named or parries)[0]
    derived = first.parry or 0
    load = sheet.encumbrance if first.fencing else 0
    change = judge.settle("Parry", printed, derived, load) - derived
    modes = tuple(
        mode
        if mode.parry is None
        else mode.but(
            parry=mode.parry + change,
            fencing=mode.fencing or "F" in score.value.upper(),
            unbalanced=mode.unbalanced or "U" in score.value.upper(),
        )
        for mode in weapon.modes
    )
    return tuple(each.but(modes=modes) if each is weapon else each for each in sheet.weapons)


def _is_named(weapon: Weapon, mode: Mode, remark: str) -> bool:
    if weapon.natural and remark in ("unarmed", "bare hands"):
        return True
    return bool(remark) and remark in (weapon.name.casefold(), mode.skill_name.casefold())


def _names_a_skill(sheet: Sheet, remark: str) -> bool:
    return remark.casefold() in map(str.casefold, sheet.skills)


def _with_block(sheet: Sheet, printed: int, judge: _Judge) -> tuple[Weapon, ...]:
    shield = next((weapon for weapon in sheet.weapons if weapon.block is not None), None)
    if shield is None:
        judge.warnings.append(
            f"Block {printed} is printed, but no shield is listed; it gives no Defense Bonus."
        )
        shield = Weapon(id="shield", name="Shield", block=printed)
        return numbered(sorted([*sheet.weapons, shield], key=rank))
    block = judge.settle("Block", printed, shield.block or 0)
    return tuple(each.but(block=block) if each is shield else each for each in sheet.weapons)
