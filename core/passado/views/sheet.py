"""A figure's sheet as the dock shows it."""

from collections import Counter
from collections.abc import Iterator

from passado.armory.attack_words import damage_words, effect_lines
from passado.armory.parts import SheetPart, attack_name, fighting_reminders, parts_of
from passado.combat.attacks.attack_modifiers import weapon_damage
from passado.combat.base.edition import EDITION
from passado.combat.base.roll_types import Purpose
from passado.combat.body.items import stock_of
from passado.combat.body.skills import rollable, skill_target
from passado.combat.gm.called_rolls import CalledRoll, CallForRoll
from passado.engine.command import Action
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.model.sheet import Mode, Sheet, Weapon
from passado.records import record
from passado.traits.definition import Status
from passado.views.armor import dr_text
from passado.views.shots import gun_features
from passado.wording import listed, number, signed

_ATTRIBUTES = ("ST", "DX", "IQ", "HT", "Will", "Per")
_STATUS_WORDS = {
    Status.PLAYED: "played",
    Status.SCORES: "in the scores",
    Status.REMINDER: "left to you",
    Status.NONE: "no bearing on a fight",
}
_STORED_EARLIER = (
    "This sheet was stored by the first release, which kept only the names of traits. If it came"
    " from a file, drop that on the figure again to bring their modifiers, its attacks’ effects,"
    " its spells and its gear."
)


@record
class SheetLine:
    name: str
    detail: str = ""


@record
class SheetSection:
    title: str
    lines: tuple[SheetLine, ...] = ()
    rolls: tuple[Action, ...] = ()
    """Scores that a click rolls."""
    urgent: bool = False
    """Its lines are the GM's to apply."""


def sheet_sections(game: Game, figure: Figure) -> list[SheetSection]:
    """Returns the sections of a figure's sheet that have anything in them."""
    sheet, parts = figure.sheet, parts_of(figure.sheet)
    reminders = fighting_reminders(sheet)
    spells = [entry.name for entry in sheet.entries or () if entry.kind == "spell"]
    skills = [name for name in rollable(sheet) if name in sheet.skills]

    def rolls(names: list[str]) -> tuple[Action, ...]:
        return tuple(_roll(game, figure, name) for name in names)

    sections = [
        SheetSection("Attributes", (SheetLine("", _secondary(sheet)),), rolls([*_ATTRIBUTES])),
        SheetSection(
            "Left to you", tuple(SheetLine(p.name, p.words) for p in reminders), urgent=True
        ),
        SheetSection("Attacks", tuple(dict.fromkeys(_attacks(game, figure)))),
        SheetSection("Traits", _by_status([p for p in parts if p not in reminders], "trait")),
        SheetSection("Skills", rolls=rolls([name for name in skills if name not in spells])),
        SheetSection("Spells", rolls=rolls([name for name in skills if name in spells])),
        SheetSection("Gear", (*_armor(game, figure), *_left(figure), *_by_status(parts, "item"))),
        SheetSection("Notes", tuple(SheetLine("", words) for words in _notes(sheet))),
    ]
    return [section for section in sections if section.lines or section.rolls]


def _roll(game: Game, figure: Figure, name: str) -> Action:
    target = skill_target(game, figure, name, Purpose.CALLED)
    command = CallForRoll(effort=CalledRoll(figure=figure.id, skill=name))
    label = f"{name} {number(target.value)}"
    return Action(id=f"roll:{name}", label=label, detail=f"Roll {target}", command=command)


def _secondary(sheet: Sheet) -> str:
    return (
        f"Speed {sheet.basic_speed:g} · Basic Move {sheet.basic_move} · SM {signed(sheet.size)}"
        f" · carries {number(round(sheet.load, 1))} lb, Basic Lift {number(sheet.basic_lift)}"
    )


def _attacks(game: Game, figure: Figure) -> Iterator[SheetLine]:
    for weapon in figure.sheet.weapons:
        for mode in weapon.modes:
            name = f"{attack_name(weapon, mode)} {mode.skill}"
            yield SheetLine(name, " · ".join(_columns(game, figure, weapon, mode)))


def _columns(game: Game, figure: Figure, weapon: Weapon, mode: Mode) -> Iterator[str]:
    yield mode.damage_text or str(weapon_damage(game, figure, weapon, mode) or damage_words(mode))
    if mode.melee:
        yield f"reach {', '.join(str(yards or 'C') for yards in mode.reach)}"
    elif not mode.emanates:
        yield f"Acc {mode.missile.accuracy}, range {mode.missile.range or 'any'}"
        yield from gun_features(mode)
    if mode.parry is not None:
        yield f"Parry {mode.parry}"
    yield from effect_lines(mode)
    if mode.note:
        yield f"“{mode.note}”"


def _by_status(parts: list[SheetPart], kind: str) -> tuple[SheetLine, ...]:
    names = {
        words: [part.name for part in parts if (part.kind, part.status) == (kind, status)]
        for status, words in _STATUS_WORDS.items()
    }
    return tuple(
        SheetLine(words.capitalize(), "; ".join(dict.fromkeys(found)))
        for words, found in names.items()
        if found
    )


def _left(figure: Figure) -> Iterator[SheetLine]:
    """Yields the counts of what is used up: items, and weapons that one throw destroys."""
    counts = Counter({stock.name: stock.left for stock in stock_of(figure)})
    for weapon in figure.sheet.weapons:
        if any(m.missile.thrown and (m.covers_ground or m.missile.shatters) for m in weapon.modes):
            counts[weapon.name] += weapon.id not in figure.lost
    if counts:
        yield SheetLine("Left", "; ".join(f"{name} × {count}" for name, count in counts.items()))


def _armor(game: Game, figure: Figure) -> Iterator[SheetLine]:
    edition, parts = EDITION.of(game), dict[int, list[str]]()
    for part in dict.fromkeys(location.part for location in edition.locations):
        parts.setdefault(edition.dr(game, figure, part), []).append(part)
    if armored := [f"{dr} on {listed(parts[dr])}" for dr in sorted(parts, reverse=True) if dr]:
        yield SheetLine("DR", "; ".join(armored))
    for layer in figure.sheet.armor:
        if layer.dr_against and not layer.dr:
            yield SheetLine("Also", dr_text(layer))


def _notes(sheet: Sheet) -> Iterator[str]:
    if sheet.entries is None:
        yield _STORED_EARLIER
    yield from filter(None, sheet.notes.splitlines())
    yield from sheet.import_notes
