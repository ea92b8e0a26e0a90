"""The result that every reader returns, and the limits on it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from passado.armory.bodies import with_hexes_and_attacks, with_implied_plan
from passado.armory.fittings import with_fittings
from passado.armory.flasks import with_flasks
from passado.armory.parts import fighting_reminders
from passado.armory.weapon_kinds import with_read_kinds
from passado.errors import BadFile
from passado.model.sheet import BodyPart, Sheet
from passado.records import record
from passado.traits.born_biter import holding_on
from passado.traits.fitness import fatigue_points
from passado.wording import Routine, number

MOST_FIGURES = 500
MOST_ATTACKS = 300
MOST_LOCATIONS = 60
_STARTS_DOWN = "the fighter starts that much down."
_WORST_PENALTY = 20
_MOST_LOST = 11
"""The most HP or FP lost, in multiples of the full score. Beyond it the body is destroyed."""

# Control characters, and the halves of surrogate pairs, which no file can store.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_BOUNDS = {
    "st": ("ST", 0, 1000),
    "dx": ("DX", 0, 100),
    "iq": ("IQ", 0, 100),
    "ht": ("HT", 0, 100),
    "hp": ("HP", 1, 100_000),
    "fp": ("FP", 0, 100_000),
    "will": ("Will", 0, 100),
    "per": ("Per", 0, 100),
    "basic_speed": ("Basic Speed", 0, 100),
    "basic_move": ("Basic Move", 0, 1000),
    "move": ("Move", 0, 1000),
    "dodge": ("Dodge", 0, 200),
    "size": ("SM", -30, 30),
}


@record
class Imported:
    sheet: Sheet
    warnings: tuple[str, ...] = ()
    """A sentence for each thing that was guessed, corrected or left out."""
    side: str | None = None
    """The side that a roster table puts the figure on."""
    injury: int = 0
    """The HP that the file says it has lost."""
    fatigue: int = 0
    hidden: bool = False
    """Whether the figure arrives hidden from the players."""
    count: int = 1
    """How many figures the entry stands for. `read_sheets` lists each, with a count of 1."""

    def as_one(self) -> "Imported":
        """Returns a single figure, with a note if the entry stands for several."""
        if self.count == 1:
            return self
        note = f"One figure is made here, not {self.count}; copy it on the map."
        return replace(self, count=1, warnings=(*self.warnings, note))

    def for_existing_figure(self) -> "Imported":
        """Returns this import without its injury and fatigue, for a figure that keeps its own."""
        notes = (w.replace(_STARTS_DOWN, "the figure keeps its own.") for w in self.warnings)
        return Imported(self.sheet, tuple(notes))


def finished(
    sheet: Sheet,
    warnings: Iterable[str],
    *,
    hexes: int | None = None,
    left: Mapping[str, float | None] | None = None,
) -> Imported:
    """Checks a sheet's bounds, and returns it as an import with its hexes, injury and fatigue.

    `left` has the current "hp" and "fp" that the file gives.
    """
    check_bounds({field: getattr(sheet, field) for field in _BOUNDS})
    warnings, lost = list(warnings), {"hp": 0, "fp": 0}
    sheet = with_implied_plan(with_fittings(with_flasks(sheet)), warnings)
    sheet = with_read_kinds(with_hexes_and_attacks(sheet, warnings, hexes))
    weapons = tuple(holding_on(sheet, weapon) for weapon in sheet.weapons)
    sheet = sheet.but(fp=fatigue_points(sheet.traits, sheet.fp), weapons=weapons)
    for pool, now in (left or {}).items():
        if not (full := getattr(sheet, pool)):
            continue
        if now is not None and now < full:
            lost[pool] = min(int(full - now), _MOST_LOST * full)
            saved = f"The sheet was saved at {number(now)} of {full} {pool.upper()}"
            warnings.append(f"{saved}; {_STARTS_DOWN}")
        elif now is not None and now > full:
            warnings.append(
                f"{number(now)} {pool.upper()} is more than the full {full}, which is used."
            )
    if traits := [part.name for part in fighting_reminders(sheet) if part.kind == "trait"]:
        warnings.insert(
            0, f"Left to the GM, in whole or in part: {'; '.join(dict.fromkeys(traits))}."
        )
    notes = sorted(dict.fromkeys(warnings), key=lambda note: isinstance(note, Routine))
    return Imported(sheet, tuple(notes), injury=lost["hp"], fatigue=lost["fp"])


def body_plan(parts: Iterable[BodyPart]) -> tuple[BodyPart, ...]:
    """Returns the hit locations with rows of one name merged, such as a fish's two rows of fins."""
    plan: dict[str, BodyPart] = {}
    for part in parts:
        first = plan.get(part.name.casefold(), part)
        rolls = tuple(sorted({*first.rolls, *part.rolls}))
        penalty = min(max(first.penalty, -_WORST_PENALTY), _WORST_PENALTY)
        plan[part.name.casefold()] = first.but(rolls=rolls, penalty=penalty)
    if len(plan) > MOST_LOCATIONS:
        raise BadFile(f"it has {len(plan):,} hit locations; the limit is {MOST_LOCATIONS}")
    return tuple(plan.values())


def check_bounds(scores: Mapping[str, float]) -> None:
    for field, (label, least, most) in _BOUNDS.items():
        if not least <= (score := scores.get(field, least)) <= most:
            raise BadFile(f"{label} is {score:g}, and must be from {least} to {most:,}")


def check_figure_count(count: int) -> None:
    if count > MOST_FIGURES:
        raise BadFile(f"it has more than {MOST_FIGURES} figures")


def check_attack_count(count: int) -> None:
    if count > MOST_ATTACKS:
        raise BadFile(f"it has {count:,} attacks; the limit is {MOST_ATTACKS}")


def one_line(text: str, longest: int = 80) -> str:
    """Returns text as one short printable line, for a name or a quotation in a message."""
    line = " ".join(_UNPRINTABLE.sub(" ", text).split())
    return line if len(line) <= longest else line[: longest - 1] + "…"
