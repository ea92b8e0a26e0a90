"""The scores of one way of attacking or blocking on a GCS sheet."""

import re
from dataclasses import dataclass
from functools import cached_property

from passado.armory.notation import exploding, parse_damage, parse_reach, with_table_marks
from passado.dice import Dice
from passado.editions.fourth import derived
from passado.errors import Refused
from passado.importers.attacks import gun_features, missile_modes
from passado.importers.gcs.document import DamageFormula, Default, Document, GcsScores, Row, Usage
from passado.importers.gcs.entries import numbered_names
from passado.importers.gcs.shields import included_bonus
from passado.importers.scores import six_sided
from passado.model.sheet import Mode, Sheet

_IMPLAUSIBLE = 4
"""A Block this far above what its skill gives is a fault in the file."""


@dataclass
class ModeReader:
    sheet: Sheet
    document: Document
    warnings: list[str]

    def modes(self, usage: Usage, row: Row, owner: str, *, natural: bool) -> list[Mode]:
        """Returns one mode, or two for a weapon that has two rates of fire."""
        label = f"{owner} ({usage.usage})" if usage.usage not in ("", owner) else owner
        scores = self._scores(usage, row, label)
        damage, damage_text = parse_damage(six_sided(scores.damage, label, self.warnings))
        reach = () if usage.ranged else parse_reach(usage.reach)
        if not reach and not usage.ranged:
            self.warnings.append(f"{label} has no reach in yards; 1 is used.")
            reach = (1,)
        parry = _leading_number(scores.parry)
        muscle = usage.damage.st if usage.damage else ""
        mode = Mode(
            usage=usage.usage,
            note=usage.usage_notes,
            sources=(self._names.get(id(row), row.name),),
            skill_name=self._skill_name(usage, natural=natural),
            skill=max(0, int(scores.level)),
            damage=damage,
            damage_text=damage_text,
            swung="sw" in muscle,
            muscle_powered=bool(muscle),
            reach=reach,
            parry=parry - self._shield_bonus["parry"] if parry and reach else None,
        )
        mode = exploding(mode, damage_text)
        marks = scores.parry if re.search("[FU]", scores.parry) else usage.parry
        mode = with_table_marks(mode, reach=usage.reach, parry=marks, strength=usage.strength)
        return self._ranged(mode, usage, row, label, natural=natural) if usage.ranged else [mode]

    def _ranged(
        self, mode: Mode, usage: Usage, row: Row, label: str, *, natural: bool
    ) -> list[Mode]:
        by_hand = not natural and "throw" in f"{usage.usage} {mode.skill_name}".casefold()
        columns = {
            "accuracy": usage.accuracy,
            "yards": usage.range,
            "rate": usage.rate,
            "shots": usage.shots or ("T" if by_hand else ""),
            "bulk": usage.bulk,
            "recoil": usage.recoil,
        }
        if not natural:
            fitted = "; ".join([row.remarks, *(each.remarks for each in row.children)])
            columns |= gun_features(mode, row.name, fitted, row.tech_level)
        bonus = self.document.calc.throwing_st_bonus if self.document.calc else 0
        st = row.rated_strength or (self.document.score("throwing_st") or self.sheet.st) + bonus
        return missile_modes(mode, int(st), columns, label, self.warnings)

    def block(self, usage: Usage, owner: str) -> int | None:
        modifier = _leading_number(usage.block)
        stored = _leading_number(usage.calc.block) if usage.calc else None
        if usage.ranged or not (stored or (usage.calc is None and modifier is not None)):
            return None
        level = self._best_level(usage)
        expected = derived.block(level, {}) + (modifier or 0) + self._own_bonus["block"]
        if not stored:
            return expected
        block = stored - self._shield_bonus["block"]
        if level and block - expected >= _IMPLAUSIBLE:
            self.warnings.append(
                f"{owner} has Block {stored}, far more than skill {level} gives; {expected} is"
                " used, before its Defense Bonus."
            )
            return expected
        return block

    @cached_property
    def _names(self) -> dict[int, str]:
        return numbered_names(self.document)

    @cached_property
    def _shield_bonus(self) -> dict[str, int]:
        return {defense: included_bonus(self.document, defense) for defense in ("parry", "block")}

    @cached_property
    def _own_bonus(self) -> dict[str, int]:
        """The bonus to "parry" and to "block" from everything but shields."""
        return {
            key: self.document.bonus_to(key) - shields
            for key, shields in self._shield_bonus.items()
        }

    def _scores(self, usage: Usage, row: Row, label: str) -> GcsScores:
        if usage.calc is not None:
            return usage.calc
        self.warnings.append(f"{label} has no stored scores; they were worked out from its skill.")
        least_st = _leading_number(usage.strength) or 0
        level = self._best_level(usage) - max(0, least_st - self.sheet.st)
        burden = self.sheet.encumbrance if "F" in usage.parry else 0
        parry = ""
        if (modifier := _leading_number(usage.parry)) is not None:
            bonus = self._own_bonus["parry"] + self._shield_bonus["parry"]
            parry = str(derived.parry(level, "", {}) + modifier + bonus - burden)
        damage = self._damage(usage.damage or DamageFormula(), int(row.rated_strength))
        return GcsScores(level=level - burden, damage=damage, parry=parry)

    def _damage(self, formula: DamageFormula, rated: int) -> str:
        """Returns the damage text that a formula gives. `rated` is a bow's rated ST, or 0."""
        dice = formula.base
        if formula.st:
            try:
                basic = self._basic_damage("sw" in formula.st, rated)
                adds = int(formula.base or 0) + int(formula.modifier_per_die * basic.count)
                dice = str(basic.plus(adds))
            except (Refused, ValueError):
                dice = f"{formula.st} {formula.base}"
        divisor = "" if formula.armor_divisor == 1 else f"({formula.armor_divisor:g})"
        fragments = f" [{formula.fragmentation}]" if formula.fragmentation else ""
        return f"{dice}{divisor} {formula.type}{fragments}"

    def _basic_damage(self, swung: bool, rated: int) -> Dice:
        if rated > 0:
            return derived.swing(rated) if swung else derived.thrust(rated)
        if not swung:
            return self.sheet.thrust
        swing = self.document.calc.swing if self.document.calc else ""
        if not swing:
            return derived.swing(self.sheet.st)
        return Dice.parse(six_sided(swing, "Swing", self.warnings))

    def _level(self, default: Default) -> int:
        """Returns the level that a default gives, or 0 if the fighter lacks its skill."""
        if default.type in ("st", "dx", "iq", "ht", "will", "per"):
            base = int(getattr(self.sheet, default.type))
        else:
            name = default.name.casefold()
            if default.specialization:
                name = f"{name} ({default.specialization.casefold()})"
            base = self._skills.get(name, 0)
        return base + int(default.modifier) if base else 0

    @cached_property
    def _skills(self) -> dict[str, int]:
        """Each skill by its full name, and the best of its specialties by its bare name."""
        return {
            key.casefold(): level
            for name, level in sorted(self.sheet.skills.items(), key=lambda skill: skill[1])
            for key in (name, name.partition(" (")[0])
        }

    def _best_level(self, usage: Usage) -> int:
        return max(map(self._level, usage.defaults), default=0)

    def _skill_name(self, usage: Usage, *, natural: bool) -> str:
        """Returns the best skill for a natural attack, or a weapon's own skill, learned or not."""
        own = [each for each in usage.defaults if each.name and not each.modifier]
        candidates = usage.defaults if natural or not own else own
        best = max(candidates, key=lambda each: (self._level(each), bool(each.name)), default=None)
        return "" if best is None else best.name or best.type.upper()


def _leading_number(text: str) -> int | None:
    match = re.match(r"[+-]?\d{1,4}", text)
    return int(match[0]) if match else None
