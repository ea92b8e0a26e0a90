"""The Dodge, Parry and Block that a stat block prints.

Some writers count the shield in and some leave the load out. Where either explains the
difference from the derived score, the derived score is the one that the rules need.
"""

import re

from passado.armory.notation import numbered, rank
from passado.editions.fourth.derived import UNARMED_SKILLS
from passado.importers.statblock.pieces import Piece
from passado.importers.statblock.scores import NOT_GIVEN
from passado.importers.statblock.skills import combat_skill
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.records import record

_SCORE = re.compile(r"(?i)^(\d{1,3})(?!\d) ?([FU]{1,2}\b)?")
_REMARK = re.compile(r"\((?:with )?(.*)\)", re.IGNORECASE)
_COUNTS_THE_SHIELD = re.compile(
    r"(?i)\((?:with|w/|incl(?:\.|udes|uding)?) ?(?:the )?"
    r"(?:shield(?:'s)?(?: DB| bonus)?|DB(?: \d)?)\)"
)


def with_printed_defenses(sheet: Sheet, scores: dict[str, Piece], warnings: list[str]) -> Sheet:
    shield = max((weapon.shield_bonus for weapon in sheet.weapons), default=0)
    pd = max((armor.pd for armor in sheet.armor if Part.TORSO in armor.covers), default=0)
    resolver = _DefenseResolver(shield, pd if sheet.edition == 3 else 0, warnings)
    if "dodge" in scores and (dodge := _take_score(scores["dodge"], warnings)):
        sheet = sheet.but(
            dodge=resolver.resolve(scores["dodge"], dodge, sheet.dodge, sheet.encumbrance)
        )
    if "parry" in scores:
        sheet = sheet.but(weapons=_with_parry(sheet, scores["parry"], resolver))
    if "block" in scores and (block := _take_score(scores["block"], warnings)):
        sheet = sheet.but(weapons=_with_block(sheet, scores["block"], block, resolver))
    return sheet


@record
class _DefenseResolver:
    shield_bonus: int
    armor_pd: int
    warnings: list[str]

    def resolve(self, piece: Piece, printed: int, derived: int, load: int = 0) -> int:
        """Returns the defense score to use, without a shield's bonus."""
        defense = piece.label.title()
        if self.shield_bonus and piece.take(_COUNTS_THE_SHIELD):
            score = printed - self.shield_bonus
        else:
            score = self._explained(defense, printed, derived, load)
        piece.outcome = f"{defense} is {score}"
        return score

    def _explained(self, defense: str, printed: int, derived: int, load: int) -> int:
        if printed == derived:
            return derived
        explanations = (
            (self.shield_bonus, "include the shield"),
            (load, "leave out the load"),
            (self.shield_bonus + load, "include the shield and leave out the load"),
            (self.shield_bonus and self.shield_bonus + self.armor_pd, "include all PD"),
        )
        if reason := next((why for gap, why in explanations if gap == printed - derived), ""):
            self.warnings.append(f"{defense} {printed} seems to {reason}; {derived} is used.")
            return derived
        if self.shield_bonus:
            self.warnings.append(f"{defense} {printed} is taken to be without the shield.")
        return printed


def _take_score(piece: Piece, warnings: list[str]) -> int | None:
    """Takes a defense's score from a piece. Returns None if the defense is said not to exist."""
    match = None if piece.take(NOT_GIVEN) else piece.take(_SCORE)
    score = int(match[1]) if match else None
    if not score and piece.label.casefold() == "dodge":
        piece.restore(0, len(piece.text))
        if not piece.unused():
            warnings.append("Dodge is left blank, so it is derived.")
    return score


def _with_parry(sheet: Sheet, piece: Piece, resolver: _DefenseResolver) -> tuple[Weapon, ...]:
    marks = "".join(re.findall(r"^\d+ ?([FU]{1,2})\b", piece.text.upper()))
    printed = _take_score(piece, resolver.warnings)
    if not printed:
        piece.outcome = "it cannot parry"
        return tuple(
            weapon.but(modes=tuple(mode.but(parry=None) for mode in weapon.modes))
            for weapon in sheet.weapons
        )
    remark = _REMARK.search(piece.text)
    meant = remark[1].casefold() if remark else ""
    parries = [(w, mode) for w in sheet.weapons for mode in w.modes if mode.parry is not None]
    named = [pair for pair in parries if _is_named(*pair, meant)]
    if not parries or (not named and _names_a_skill(sheet, meant)):
        piece.restore(0, len(piece.text))
        piece.outcome = "there is no weapon to go with it"
        return sheet.weapons
    if remark and named:
        piece.use(*remark.span())
    weapon, first = (named or parries)[0]
    derived = first.parry or 0
    load = sheet.encumbrance if first.fencing else 0
    change = resolver.resolve(piece, printed, derived, load) - derived
    piece.outcome += f" with the {weapon.noun}"
    modes = tuple(
        mode
        if mode.parry is None
        else mode.but(
            parry=mode.parry + change,
            fencing=mode.fencing or "F" in marks,
            unbalanced=mode.unbalanced or "U" in marks,
        )
        for mode in weapon.modes
    )
    return tuple(each.but(modes=modes) if each is weapon else each for each in sheet.weapons)


def _is_named(weapon: Weapon, mode: Mode, remark: str) -> bool:
    skill = combat_skill(remark) if remark else None
    if weapon.natural and (remark in ("unarmed", "bare hands") or skill in UNARMED_SKILLS):
        return True
    names = (weapon.name.casefold(), mode.skill_name.casefold())
    return bool(remark) and (remark in names or skill == mode.skill_name)


def _names_a_skill(sheet: Sheet, remark: str) -> bool:
    return remark in map(str.casefold, sheet.skills)


def _with_block(
    sheet: Sheet, piece: Piece, printed: int, resolver: _DefenseResolver
) -> tuple[Weapon, ...]:
    shield = next((weapon for weapon in sheet.weapons if weapon.block is not None), None)
    remark = _REMARK.search(piece.text)
    if remark and shield and combat_skill(remark[1]) in ("Shield", "Cloak"):
        piece.use(*remark.span())
    if shield is None:
        piece.outcome = f"Block is {printed}"
        resolver.warnings.append(
            f"Block {printed} is printed, but no shield is listed; it gives no Defense Bonus."
        )
        shield = Weapon(id="shield", name="Shield", block=printed)
        return numbered(sorted([*sheet.weapons, shield], key=rank))
    block = resolver.resolve(piece, printed, shield.block or 0)
    return tuple(each.but(block=block) if each is shield else each for each in sheet.weapons)
