"""Builds a weapon from an attack line and the armory's entry for it."""

import re
from dataclasses import dataclass, replace

from passado.armory.attack_words import damage_words
from passado.armory.notation import LONGEST_REACH, parse_reach, ranged, with_mount
from passado.combat.body.held_items import added_reach
from passado.editions.fourth import derived
from passado.importers.imported import check_attack_count, one_line
from passado.importers.statblock.blows import USAGES, ListedDamage, Printed
from passado.importers.statblock.effects import with_line_read
from passado.importers.statblock.layout import AttackLine
from passado.importers.statblock.skills import combat_skill
from passado.model.sheet import Damage, Missile, Mode, Part, Sheet, Weapon
from passado.traits.strength import striking_st
from passado.wording import capitalized, listed

_GUESSED_WEIGHT = 3
_GUN = re.compile(r"(?i)(?:pistol|revolver|rifle|musket|carbine|gun|blunderbuss)s?$")
_TWO_HANDED_SKILLS = ("Polearm", "Staff", "Two-Handed")


@dataclass
class WeaponReader:
    """Makes one weapon from one line."""

    sheet: Sheet
    line: AttackLine
    printed: Printed
    base: Weapon
    """The armory's version of the weapon, or one without modes if the armory lacks it."""
    listed_id: str
    """The id of the carried weapon that it takes the place of."""
    st: int
    """The wielder's ST, or a bow's rated ST."""
    warnings: list[str]
    third: bool
    """Whether the block is third edition's, whose printed values must not be converted."""

    def weapon(self, *, keep_other_modes: bool) -> Weapon:
        weapon, blows = self.base, self.printed.blows
        check_attack_count(len(blows))
        skill = self._skill()
        if weapon.modes and not blows[0].amount:
            modes = [self._with_printed(mode, blows[0], skill) for mode in weapon.modes]
        else:
            pairs = [(self._template(blow, skill), blow) for blow in self._with_thrown(blows)]
            modes = [self._mode(template, blow, blow.skill or skill) for template, blow in pairs]
            if keep_other_modes:
                kept = (mode for mode in weapon.modes if all(mode is not t for t, _ in pairs))
                modes += [self._with_printed(mode, ListedDamage(), skill) for mode in kept]
        if modes[1:]:
            modes = [mode.but(usage=mode.usage or _usage(mode)) for mode in modes]
        names = (self.sheet.name, weapon.name)
        printed = len(modes) if not blows[0].amount else len(self._with_thrown(blows))
        placed = blows[0].reach or blows[0].columns or weapon.natural
        aimed = bool(weapon.modes or (placed and self.printed.skill is not None))
        unread = self.printed.unread
        modes[:printed] = with_line_read(modes[:printed], self.line, unread, names, aimed=aimed)
        weapon = self._with_guesses(weapon.but(modes=tuple(modes)))
        self._record_outcome(weapon)
        return weapon

    def _with_guesses(self, weapon: Weapon) -> Weapon:
        """Returns the weapon, with a guessed weight or body part if the armory lacks it."""
        if self.base.modes or weapon.natural:
            return weapon
        first = weapon.modes[0]
        if first.spread or first.malediction or first.aura:
            return weapon.but(natural=Part.TORSO)
        if first.damage is None and self.printed.skill is None:
            # A gaze or the like, which needs no hand.
            return weapon.but(natural=Part.FACE, modes=(first.but(parry=None),))
        if not first.melee and first.missile.max_range is None:
            self.warnings.append(f"{weapon.name} has no range given, so none is enforced.")
        if first.melee and self.line.weight is None:
            name = weapon.name
            self.warnings.append(
                f"{name} is not in the armory; it weighs {_GUESSED_WEIGHT} lb here."
            )
            return weapon.but(weight=_GUESSED_WEIGHT)
        return weapon

    def _record_outcome(self, weapon: Weapon) -> None:
        text, level, first = self.line.text, self.line.level, weapon.modes[0]
        if level:
            level.outcome = f"it is rolled at {first.skill}"
        if not first.playable:
            text.use()
            effect = one_line(text.text.rstrip("."), 300) or "no damage"
            self.warnings.append(f"{self.line.name} does “{effect}”, which is left to the GM.")
            return
        damages = listed(
            list(dict.fromkeys(damage_words(m.but(damage_text="")) for m in weapon.modes)), "or"
        )
        reach = ", ".join(str(yards or "C") for yards in first.reach)
        where = f"reach {reach}" if first.melee else f"range {first.missile.range or 'unlimited'}"
        text.outcome = f"it is played as {damages}, at skill {first.skill} and {where}"

    def _skill(self) -> int | None:
        """Returns the attack's skill level, or None if each of the armory's modes keeps its own."""
        level, sheet, name = self.printed.skill, self.sheet, self.base.name
        if level is not None or self.base.modes:
            return level
        own = (name, f"Innate Attack ({name})", combat_skill(name) or name)
        for skill in own:
            if (level := derived.named(sheet.skills, skill)) is not None:
                return level
        fighting = ("Brawling", "Karate") if self.base.natural else derived.WEAPON_SKILLS
        known = {each: derived.named(sheet.skills, each) or 0 for each in fighting}
        known.pop("Shield", None)
        best = max(known, key=known.__getitem__) if self.printed.blows[0].amount else ""
        best, level = (best, known[best]) if known.get(best) else ("DX", sheet.dx)
        if not self.line.level:
            self.warnings.append(f"{name} has no skill given; {best} {level} is used.")
        return level

    def _with_thrown(self, blows: list[ListedDamage]) -> list[ListedDamage]:
        """Returns the blows, with a thrown one added if the last has both a reach and a range."""
        if not (blows[-1].reach and blows[-1].columns):
            return blows
        thrown = replace(blows[-1], reach="", usage="" if self.base.natural else "Thrown")
        return [*(replace(blow, columns={}) for blow in blows), thrown]

    @property
    def _striking_st(self) -> int:
        rated = any(mode.custom and not mode.melee for mode in self.base.modes)
        return self.st if rated else striking_st(self.sheet, self.base.name, self.base.natural)

    def _is_missile(self, blow: ListedDamage) -> bool:
        modes = self.base.modes
        only_shoots = bool(modes) and not any(mode.melee for mode in modes)
        is_a_gun = not modes and (blow.type or "").startswith("pi") and _GUN.search(self.base.name)
        thrown = blow.usage.lower().startswith(("throw", "ranged"))
        return not blow.reach and bool(blow.columns or only_shoots or is_a_gun or thrown)

    def _template(self, blow: ListedDamage, skill: int | None) -> Mode:
        """Returns the armory's mode that is most like the blow, or else a guessed one."""
        like = [mode for mode in self.base.modes if mode.melee != self._is_missile(blow)]
        usage = blow.usage.lower()

        grip = blow.muscle or usage
        swung = grip.startswith("sw") if grip.startswith(("sw", "thr")) else None

        def likeness(mode: Mode) -> tuple[bool, ...]:
            return (
                mode.two_handed if usage.startswith(("two", "2")) else False,
                not mode.two_handed and usage.startswith(("one", "1")),
                mode.swung == swung,
                mode.damage is not None and mode.damage.type == blow.type,
                blow.type == "imp" and not mode.swung,
                mode.damage is not None and mode.damage.dice == blow.dice(self._striking_st),
            )

        if like:
            return max(like, key=likeness)
        return self._guessed(blow, self.base.modes[0].skill if skill is None else skill)

    def _guessed(self, blow: ListedDamage, skill: int) -> Mode:
        """Returns a mode for a weapon that the armory lacks, using a listed skill of that level."""
        sheet, natural = self.sheet, self.base.natural
        kinds = ("Karate", "Boxing", "Brawling") if natural else derived.WEAPON_SKILLS
        skill_name = next(
            (name for name in kinds if derived.named(sheet.skills, name) == skill),
            "DX" if natural else "",
        )
        if self._is_missile(blow):
            shots = blow.columns.get("shots", "")
            thrown = blow.usage.lower().startswith("throw") or shots.upper().startswith("T")
            return Mode(
                skill_name=skill_name,
                skill=skill,
                damage=None,
                muscle_powered=thrown or bool(blow.muscle) or blow.type in ("imp", "cut", "cr"),
                reach=(),
                missile=Missile(thrown=thrown and not natural),
            )
        heavy = blow.type == "cut" or (
            bool(blow.amount) and blow.dice(0).count > sheet.thrust.count
        )
        named = re.match(r"(?i)sw|thr", blow.muscle or blow.usage)
        parries = natural in (None, Part.HAND)
        return Mode(
            skill_name=skill_name,
            skill=skill,
            damage=None,
            swung=not natural and (named[0].lower() == "sw" if named else heavy),
            reach=(0, 1) if natural is Part.FOOT else (0,) if natural else (1,),
            parry=derived.parry(skill, skill_name, sheet.traits) if parries else None,
            flail=skill_name.endswith("Flail"),
            two_handed=skill_name.startswith(_TWO_HANDED_SKILLS),
        )

    def _mode(self, template: Mode, blow: ListedDamage, skill: int | None) -> Mode:
        if not blow.amount:
            mode = template.but(damage_text=one_line(self.line.text.text, 300))
            return self._with_printed(mode, blow, skill)
        damage = self._damage(template, blow)
        is_usual = not blow.usage or re.fullmatch(USAGES, blow.usage, re.IGNORECASE)
        mode = template.but(
            usage=(template.usage if is_usual else "") or capitalized(blow.usage),
            damage=damage,
            by_formula=bool(blow.muscle),
            damage_text=one_line(self.printed.effects, 300),
            custom=template.custom or self.third or template.damage not in (None, damage),
        )
        return self._with_printed(mode, blow, skill)

    def _damage(self, template: Mode, blow: ListedDamage) -> Damage:
        usual = template.damage
        # A weapon can pass on no more than three times the strength that it needs.
        dice = blow.dice(min(self._striking_st, 3 * template.min_st or self._striking_st))
        kind = blow.type or (usual.type if usual else "cr")
        if not blow.type:
            self.warnings.append(f"{self.line.name}’s damage has no type; {dice} {kind} is used.")
        if blow.explosive and template.melee:
            self.warnings.append(
                f"{self.line.name} explodes, but only its {dice} {kind} is rolled."
            )
        explosive = not template.melee and (blow.explosive or bool(usual and usual.explosive))
        return Damage(
            dice=dice,
            type=kind,
            divisor=blow.divisor,
            explosive=explosive,
            fragments=(blow.fragments or (usual.fragments if usual else None))
            if explosive
            else None,
        )

    def _with_printed(self, mode: Mode, blow: ListedDamage, skill: int | None) -> Mode:
        """Returns the mode with the printed skill, ST, reach, parry and missile columns."""
        printed, modes = self.printed, self.base.modes
        # A skill that is printed for a melee weapon says nothing of throwing it.
        other_skill = bool(modes) and not blow.amount and mode.skill_name != modes[0].skill_name
        if skill is not None and not other_skill:
            parry = mode.parry and mode.parry + skill // 2 - mode.skill // 2
            mode = mode.but(skill=skill, parry=parry)
        if printed.strength:
            two_handed = mode.two_handed or not printed.strength.isdecimal()
            mode = mode.but(min_st=int(printed.strength.rstrip("†‡BM")), two_handed=two_handed)
            mode = with_mount(mode, printed.strength)
        if blow.usage.lower().startswith(("two", "2")):
            mode = mode.but(two_handed=True)
        if not mode.melee:
            missile = ranged(mode, self.st, **blow.columns).missile
            missile = missile.but(snap=printed.snap or missile.snap)
            return mode.but(missile=missile, custom=mode.custom or missile != mode.missile)
        if blow.reach:
            reach = self._reach(blow.reach)
            custom = mode.custom or self.third or reach != mode.reach
            mode = mode.but(reach=reach, regrips="*" in blow.reach, custom=custom)
        return mode if printed.parry is None else self._with_parry(mode, printed.parry)

    def _with_parry(self, mode: Mode, printed: str) -> Mode:
        if not printed:
            return mode.but(parry=None)
        score = int(printed.rstrip("FU"))
        # As in the weapon tables, a small number is a modifier.
        if score <= 2:
            score += derived.parry(mode.skill, mode.skill_name, self.sheet.traits)
        return mode.but(
            parry=score,
            fencing=mode.fencing or "F" in printed,
            unbalanced=mode.unbalanced or "U" in printed,
        )

    def _reach(self, printed: str) -> tuple[int, ...]:
        """Returns a printed reach without what the wielder's size gives, which play adds."""
        yards = parse_reach(printed) or (1,)
        if not parse_reach(printed) or re.search(r"\d{3}|[4-9]\d|3[1-9]", printed):
            self.warnings.append(
                f"{self.line.name}: reach {printed} is not within {LONGEST_REACH} yards;"
                f" {max(yards)} is used."
            )
        longest = max(1, max(yards) - (0 if self.base.natural else added_reach(self.sheet.size)))
        return tuple(sorted({min(each, longest) for each in yards}))


def _usage(mode: Mode) -> str:
    return "Swing" if mode.swung else "Thrust" if mode.melee else ""
