"""A sheet while it is being edited.

Each score is the opened sheet's, shifted by as much as the edits change its formula.
So whatever the editor has no field for, such as a talent's bonus, survives.
"""

from collections.abc import Mapping
from dataclasses import field, replace
from math import floor
from typing import Self

from passado.armory.items import Equipment
from passado.armory.natural import natural_weapons
from passado.armory.notation import numbered, rank
from passado.armory.retraining import retrained
from passado.armory.wielding import wielded
from passado.editions.fourth import derived
from passado.editions.fourth.edition import Fourth
from passado.editions.third.conversion import convert
from passado.model.sheet import Armor, Sheet, Weapon
from passado.records import record
from passado.traits.born_biter import holding_on
from passado.traits.build import carrying_share
from passado.traits.fitness import fatigue_points
from passado.traits.strength import lifting_st, striking_st

Gear = Weapon | Armor | Equipment
"""A weapon or armor of the opened sheet, or equipment that was added since."""

SHARED = ("will", "per", "basic_speed", "basic_move")
"""The derived scores that mean the same in both editions."""
OF_AN_EDITION = ("hp", "fp", "move", "dodge", "parry", "block")


@record
class Draft:
    opened: Sheet
    """The sheet as it was opened, in fourth-edition terms."""
    edition: int = 4
    stated: Mapping[str, object] = field(default_factory=dict)
    """Fields of the sheet that have been typed over, such as its name, ST or skills."""
    gear: tuple[Gear, ...] = ()
    overrides: Mapping[tuple[int, str], float] = field(default_factory=dict)
    """The scores that were typed over, by edition and key."""
    picked_up: tuple[Weapon, ...] = ()
    """Weapons that a third-edition sheet has gained since it was converted."""
    injury: int = 0
    """The HP that a pasted stat block says it has lost."""
    fatigue: int = 0

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        """Returns a draft of a sheet. Scores that differ from their formulas become overrides."""
        opened = Fourth().adopt(sheet)[0]
        known = {weapon.id for weapon in opened.weapons}
        draft = cls(
            opened,
            gear=(*(weapon for weapon in opened.weapons if not weapon.natural), *opened.armor),
            picked_up=tuple(weapon for weapon in sheet.weapons if weapon.id not in known),
        )
        for goal in filter(None, (opened, opened.source if sheet is opened else sheet)):
            draft = replace(draft, edition=goal.edition)
            for key in (*SHARED, *OF_AN_EDITION):
                if score(draft.sheet(), key) != score(goal, key):
                    draft = draft.with_override(key, score(goal, key))
        return replace(draft, edition=sheet.edition)

    def with_fields(self, **fields: object) -> Self:
        return replace(self, stated={**self.stated, **fields})

    def override(self, key: str) -> float | None:
        return self.overrides.get(self._slot(key))

    def with_override(self, key: str, value: float | None) -> Self:
        """Returns the draft with a score overridden, or left to its formula if `value` is None."""
        slot = self._slot(key)
        others = {each: kept for each, kept in self.overrides.items() if each != slot}
        return replace(self, overrides=others if value is None else {**others, slot: value})

    def _slot(self, key: str) -> tuple[int, str]:
        return 4 if key in SHARED else self.edition, key

    def sheet(self) -> Sheet:
        sheet = self._overridden(self._with_weapons(self._with_scores()))
        has_third_overrides = any(edition == 3 for edition, _ in self.overrides)
        if self.edition == sheet.edition and not has_third_overrides:
            return sheet
        third = convert(sheet)[0]
        third = self._overridden(third.but(weapons=numbered([*third.weapons, *self.picked_up])))
        if has_third_overrides:
            sheet = sheet.but(source=third.but(source=None, portrait=""))
        return sheet if self.edition == sheet.edition else third.but(source=sheet.but(portrait=""))

    def in_hand(self, gear: Weapon | Equipment) -> Weapon:
        """Returns one piece of gear as wielded, in fourth-edition terms and before any override."""
        return self._in_hand(self._with_scores(), gear)

    def _with_scores(self) -> Sheet:
        old = self.opened
        new = old.but(**self.stated, source=None)
        had = sum(map(_weight, old.weapons)) + sum(map(_weight, old.armor))
        has = sum(map(_weight, (*self.gear, *(w for w in old.weapons if w.natural))))
        load = max(0, old.load + round(has - had, 6))
        lift = max(0, old.basic_lift + (_basic_lift(new) - _basic_lift(old)))
        heavier = derived.encumbrance(load, lift) - derived.encumbrance(old.load, old.basic_lift)
        level = min(max(old.encumbrance + heavier, 0), 4)
        speed = self.overrides.get((4, "basic_speed"), derived.basic_speed(new.dx, new.ht))
        basic_move = int(self.overrides.get((4, "basic_move"), floor(speed)))
        worn = (each.item.armor if isinstance(each, Equipment) else each for each in self.gear)
        return new.but(
            hp=max(1, new.st),
            fp=fatigue_points(new.traits, new.ht),
            will=int(self.overrides.get((4, "will"), new.iq)),
            per=int(self.overrides.get((4, "per"), new.iq)),
            basic_speed=speed,
            basic_move=basic_move,
            basic_lift=lift,
            thrust=old.thrust.shifted(*(derived.thrust(striking_st(s)) for s in (old, new))),
            load=load,
            encumbrance=level,
            move=derived.move(basic_move, level),
            dodge=derived.dodge(speed, level, new.traits),
            armor=tuple(each for each in worn if isinstance(each, Armor)),
        )

    def _in_hand(self, new: Sheet, gear: Weapon | Equipment) -> Weapon:
        if isinstance(gear, Weapon):
            return retrained(gear, self.opened, new)
        things = (each.item if isinstance(each, Equipment) else each for each in self.gear)
        shielded = any(not isinstance(each, Armor) and each.shield_bonus for each in things)
        return wielded(new, gear, with_shield=shielded)

    def _with_weapons(self, new: Sheet) -> Sheet:
        old = self.opened
        held = [
            self._in_hand(new, each)
            for each in self.gear
            if isinstance(each, Weapon) or (isinstance(each, Equipment) and not each.item.armor)
        ]
        was, now = ({w.id: w for w in natural_weapons(each)} for each in (old, new))
        own = [
            now.get(weapon.id) if weapon == was.get(weapon.id) else retrained(weapon, old, new)
            for weapon in old.weapons
            if weapon.natural
        ]
        new_natural = [weapon for key, weapon in now.items() if key not in was]
        weapons = [*held, *(holding_on(new, each) for each in own if each), *new_natural]
        return new.but(weapons=numbered(sorted(weapons, key=rank)))

    def _overridden(self, sheet: Sheet) -> Sheet:
        for key in OF_AN_EDITION:
            if (value := self.overrides.get((sheet.edition, key))) is not None:
                sheet = _with_score(sheet, key, int(value))
        return sheet


def score(sheet: Sheet, key: str) -> float | None:
    """Returns a sheet's score. Parry and Block are those of the first weapon that has one."""
    if key == "parry":
        return next((m.parry for w in sheet.weapons for m in w.modes if m.parry is not None), None)
    if key == "block":
        return next((weapon.block for weapon in sheet.weapons if weapon.block is not None), None)
    value: float = getattr(sheet, key)
    return value


def _with_score(sheet: Sheet, key: str, value: int) -> Sheet:
    if key not in ("parry", "block"):
        return sheet.but(**{key: value})
    for old in sheet.weapons:
        if (was := score(sheet.but(weapons=(old,)), key)) is None:
            continue
        modes = tuple(
            mode if mode.parry is None else mode.but(parry=mode.parry + value - int(was))
            for mode in old.modes
        )
        new = old.but(block=value) if key == "block" else old.but(modes=modes)
        return sheet.but(weapons=tuple(new if each is old else each for each in sheet.weapons))
    return sheet


def _basic_lift(sheet: Sheet) -> float:
    return derived.basic_lift(lifting_st(sheet.st, sheet.traits)) * carrying_share(sheet.traits)


def _weight(gear: Gear) -> float:
    return (gear.item.weight if isinstance(gear, Equipment) else gear.weight) or 0
