"""The spells on a sheet, each from the sheet's own columns and the table's row."""

import math
from fractions import Fraction
from functools import lru_cache

from passado.errors import Refused
from passado.magic import columns
from passado.magic.columns import Cost, SpellClass, Upkeep
from passado.magic.table import Row, key_of, rows
from passado.model.attack_effects import MINUTE, Resisting
from passado.model.entry import Entry
from passado.model.sheet import Mode, Sheet
from passado.model.spell import SpellWords
from passado.records import record
from passado.traits.magic import MAGERY, POWER_INVESTITURE, level_of

_UNKNOWN = Row()
_ANY_COST = Cost(Fraction(0), None)
_A_POINT_A_LEVEL = Cost(Fraction(1), None)


@record(kw_only=True)
class Spell:
    name: str
    skill: int
    spell_class: SpellClass
    cost: Cost
    upkeep: Upkeep | None
    seconds: int | None
    """The time to cast it. None if it takes a second for each point of energy."""
    duration: int | None
    """None if it is instant, or lasts until something ends it."""
    resisted_by: tuple[Resisting, ...]
    resistance_modifier: int
    row: Row
    entry: Entry

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def played(self) -> bool:
        """Returns whether Passado applies its effect."""
        return self.row is not _UNKNOWN

    @property
    def covers_ground(self) -> bool:
        return self.spell_class is SpellClass.AREA

    @property
    def cost_unknown(self) -> bool:
        return self.cost is _ANY_COST

    def level(self, energy: int) -> int:
        """Returns how many levels of its effect some energy buys."""
        fixed = self.cost.least == self.cost.most
        return 1 if fixed or self.covers_ground else max(1, energy // self.cost.step)

    def radius(self, energy: int) -> int:
        """Returns the yards of an area that some energy covers."""
        return max(1, math.floor(energy / (self.cost.least or 1)))

    def energy_for(self, radius: int) -> int:
        return max(1, math.ceil((self.cost.least or 1) * radius))


@lru_cache(maxsize=2048)
def spell_of(entry: Entry) -> Spell:
    row, words = rows().get(key_of(entry.name), _UNKNOWN), entry.spell or SpellWords()
    known = row is not _UNKNOWN
    kind = columns.read_class(row.spell_class if known else words.spell_class) or SpellClass.REGULAR
    cost = columns.read_cost(words.cost) or columns.read_cost(row.cost)
    cost = cost or (_A_POINT_A_LEVEL if kind is SpellClass.MISSILE else _ANY_COST)
    if kind is SpellClass.MISSILE:
        step = max(1, int(cost.least))
        cost = Cost(Fraction(step), None, step)
    elif row.most:
        usual = columns.read_cost(row.cost) or cost
        cost = Cost(cost.least, cost.most or row.most, usual.step)
    upkeep = columns.read_upkeep(words.upkeep) or columns.read_upkeep(row.upkeep)
    if upkeep and row.upkeep and words.upkeep.casefold().startswith("varies"):
        upkeep = columns.read_upkeep(row.upkeep)
    by_cost = columns.takes_a_second_a_point(words.time or row.time)
    time = columns.read_seconds(words.time) or columns.read_seconds(row.time) or 1
    lasts = columns.read_seconds(words.duration) or columns.read_seconds(row.duration)
    if lasts is None and upkeep and (known or not words.duration):
        lasts = MINUTE
    resist = words.resist if columns.read_resistance(words.resist) else row.resist
    return Spell(
        name=entry.name.removesuffix(" (spell)"),
        skill=entry.level or 0,
        spell_class=kind,
        cost=cost,
        upkeep=upkeep if lasts else None,
        seconds=None if by_cost else time,
        duration=lasts,
        resisted_by=columns.read_resistance(resist),
        resistance_modifier=columns.read_resistance_modifier(resist),
        row=row,
        entry=entry,
    )


def spells_of(sheet: Sheet) -> list[Spell]:
    return [spell_of(entry) for entry in sheet.entries or () if entry.kind == "spell"]


def known_spell(sheet: Sheet, name: str) -> Spell | None:
    """Returns a sheet's spell by name, in any case and with or without its brackets."""
    spells = spells_of(sheet)
    exact = (spell for spell in spells if spell.name.casefold() == name.strip().casefold())
    alike = (spell for spell in spells if spell.key == key_of(name))
    return next(exact, None) or max(alike, key=lambda spell: spell.skill, default=None)


def find_spell(sheet: Sheet, name: str, whose: str) -> Spell:
    """Returns a sheet's spell by name, or raises `Refused`."""
    if spell := known_spell(sheet, name):
        return spell
    raise Refused(f"{whose} knows no spell called {name[:60]!r}.")


def listed_attack(sheet: Sheet, spell: Spell) -> Mode | None:
    """Returns the attack that a sheet lists for a spell, if it lists one."""
    modes = (mode for weapon in sheet.weapons for mode in weapon.modes)
    return next((mode for mode in modes if mode.spell == spell.entry.name), None)


def is_held(sheet: Sheet, spell: Spell) -> bool:
    """Returns whether casting a spell gives its caster an attack, and so takes no subject."""
    if spell.spell_class in (SpellClass.MISSILE, SpellClass.MELEE) or spell.row.attack:
        return True
    return spell.spell_class is SpellClass.REGULAR and listed_attack(sheet, spell) is not None


def magery(sheet: Sheet) -> int:
    """Returns the energy that a caster can put into a missile in a second."""
    return max(1, level_of(sheet, MAGERY), level_of(sheet, POWER_INVESTITURE))
