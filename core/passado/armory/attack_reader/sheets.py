"""Reads every attack of a sheet, with the traits that give them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from passado.armory.attack_reader.carriers import Carried, carrier_test, carrying, names_it
from passado.armory.attack_reader.facts import picked
from passado.armory.attack_reader.modes import read_modifiers, reminded, with_modifiers, with_words
from passado.armory.attack_reader.modifiers import FOLLOWS_OR_LINKS
from passado.armory.attack_reader.natures import damage_of, is_attack
from passado.armory.attack_reader.skills import at_default
from passado.armory.attack_reader.unlisted import unlisted_mode
from passado.armory.notation import damage_type, numbered, slug
from passado.model.entry import Entry
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.traits.registry import split_trait


class _Rider(NamedTuple):
    """A trait that rides on another attack."""

    entry: Entry
    mode: Mode
    how: Carried
    words: str
    """What its modifier says of the carrier."""


def with_attack_effects(sheet: Sheet, warnings: list[str]) -> Sheet:
    """Returns a fourth-edition sheet whose attacks do what its modifiers and words say."""
    traits = [entry for entry in sheet.entries or () if entry.kind == "trait"]
    spells = {entry.name for entry in sheet.entries or () if entry.kind == "spell"}
    weapons = [
        weapon.but(modes=tuple(_read(sheet, weapon, mode, traits, spells) for mode in weapon.modes))
        for weapon in sheet.weapons
    ]
    return with_trait_attacks(sheet.but(weapons=tuple(weapons)), warnings)


def with_trait_attacks(sheet: Sheet, warnings: list[str]) -> Sheet:
    """Returns a sheet whose listed attacks have been read, with what its other traits add."""
    traits = [entry for entry in sheet.entries or () if entry.kind == "trait"]
    spells = {entry.name for entry in sheet.entries or () if entry.kind == "spell"}
    weapons = list(sheet.weapons)
    listed = {name for weapon in weapons for mode in weapon.modes for name in mode.sources}
    typed = list(_typed(sheet, traits))
    traits += typed
    for entry in traits:
        unlisted = entry.name not in listed and is_attack(entry)
        if unlisted and (mode := unlisted_mode(entry, sheet.name)):
            name = split_trait(entry.name)[0] if entry in typed else entry.name
            weapons.append(Weapon(id=slug(name), name=name, natural=Part.TORSO, modes=(mode,)))
    weapons = _with_riders(weapons, traits)
    return sheet.but(weapons=numbered(_finished(sheet, each, spells, warnings) for each in weapons))


def _typed(sheet: Sheet, traits: Sequence[Entry]) -> Iterator[Entry]:
    """Yields entries for the attacks among a stat block's traits, which have only their keys."""
    for key, level in sheet.traits.items():
        name, details = split_trait(key)
        drains = name.casefold() in ("leech", "vampiric bite")
        # A bare "Binding 12" usually stands beside an attack line that says more.
        if all(entry.trait != key for entry in traits) and (details or drains):
            pieces = (each.strip().replace(", ", ": ", 1) for each in details.split(";"))
            levels = level - 1 if name.casefold() == "vampiric bite" else level
            modifiers = tuple(filter(None, pieces))
            yield Entry(kind="trait", name=key, level=levels, modifiers=modifiers, trait=key)


def _read(
    sheet: Sheet, weapon: Weapon, mode: Mode, traits: Sequence[Entry], spells: set[str]
) -> Mode:
    if spell := next((name for name in mode.sources if name in spells), None):
        return mode.but(spell=spell, reminder=mode.note)
    own = list(dict.fromkeys(entry for entry in traits if entry.name in mode.sources))
    if own[1:]:
        # Nothing says which of the traits of that name is this attack's.
        mode = reminded(
            mode, *(words for entry in own for words in (*entry.modifiers, entry.notes))
        )
    elif own:
        if mode.damage is None and damage_type(mode.damage_text) and damage_of(own[0]):
            mode = mode.but(damage=damage_of(own[0]), damage_text="", muscle_powered=False)
        mode = with_modifiers(mode, read_modifiers(own[0], listed=True))
    notes = [entry.notes for entry in own if not own[1:]]
    return with_words(mode, (sheet.name, weapon.name), notes)


def _marks(entry: Entry) -> Iterator[tuple[Carried, str]]:
    """Yields a trait's Follow-Up and Link modifiers, each with its words."""
    for found in filter(None, map(FOLLOWS_OR_LINKS.match, entry.modifiers)):
        yield "linked" if found[1].lower().startswith("link") else "follow-up", found[2]


def _modes_of(weapons: Sequence[Weapon], entry: Entry) -> list[Mode]:
    return [mode for weapon in weapons for mode in weapon.modes if entry.name in mode.sources[:1]]


def _as_rider(weapons: Sequence[Weapon], entry: Entry, traits: Sequence[Entry]) -> _Rider | None:
    """Returns a trait as a rider, if it is one. Sheets put the modifier on the carrier as often."""
    mode = next(iter(_modes_of(weapons, entry)), None)
    if mode is None or not mode.playable or (mode.muscle_powered and mode.damage):
        return None
    facts = read_modifiers(entry, listed=True).facts
    if "drain" in facts and picked(facts, "agent"):
        return _Rider(entry, mode, "follow-up", "")
    others = [each for each in traits if each is not entry and _modes_of(weapons, each)]
    for how, words in _marks(entry):
        if how == "linked":
            earlier = traits[: traits.index(entry)]
            linked = any(_is_marked(each, how) for each in earlier if each in others)
            named = any(names_it(words, each.name) for each in others)
            return _Rider(entry, mode, how, words) if linked or named else None
        carries = mode.spread or any(each.delivery == "follow-up" for each in mode.effects)
        return None if carries else _Rider(entry, mode, how, words)
    for other in others:
        for how, words in _marks(other):
            if is_attack(entry) and names_it(words, entry.name, *entry.modifiers):
                return _Rider(entry, mode, how, other.name)
    return None


def _is_marked(entry: Entry, how: Carried) -> bool:
    return any(mark == how for mark, _ in _marks(entry))


def _with_riders(weapons: list[Weapon], traits: Sequence[Entry]) -> list[Weapon]:
    riders = [rider for entry in traits if (rider := _as_rider(weapons, entry, traits))]
    riding = {rider.entry.name for rider in riders}
    kept = (
        (weapon, tuple(mode for mode in weapon.modes if not riding & {*mode.sources}))
        for weapon in weapons
    )
    weapons = [weapon.but(modes=modes) for weapon, modes in kept if modes or not weapon.modes]
    carriers = []
    for rider in riders:
        marked = [entry.name for entry in traits if _is_marked(entry, rider.how)]
        if test := carrier_test(weapons, rider.words, rider.mode, marked):
            carriers.append((rider, test))

    def loaded(weapon: Weapon, own: Mode) -> Mode:
        mode = own
        for rider, test in carriers:
            if own.playable and test(weapon, own):
                mode = carrying(mode, rider.mode, rider.how, own.effects)
        return _with_unmet_marks(mode, traits)

    return [w.but(modes=tuple(loaded(w, mode) for mode in w.modes)) for w in weapons]


def _with_unmet_marks(mode: Mode, traits: Sequence[Entry]) -> Mode:
    """Returns the mode with a reminder of any Follow-Up or Link for which nothing was found."""
    if mode.sources[1:] or any(each.delivery != "direct" for each in mode.effects):
        return mode
    modifiers = (each for entry in traits if entry.name in mode.sources for each in entry.modifiers)
    return reminded(mode, *filter(FOLLOWS_OR_LINKS.match, modifiers))


def _finished(sheet: Sheet, weapon: Weapon, spells: set[str], warnings: list[str]) -> Weapon:
    """Returns a weapon with a skill for each mode. A power of the whole body needs no free hand."""
    modes = []
    for mode in weapon.modes:
        if mode.malediction:
            mode = mode.but(skill_name="Will", skill=sheet.will)
        elif mode.skill <= 0 and not spells & {*mode.sources}:
            mode = at_default(sheet, weapon, mode)
            if mode.playable and not (mode.aura or (mode.spread and not mode.missile.max_range)):
                default = f"{mode.skill_name} {mode.skill}".strip()
                warnings.append(f"{weapon.name} has no skill on the sheet; {default} is used.")
        modes.append(mode)
    if weapon.natural is Part.HAND and all(m.spread or m.aura or m.malediction for m in modes):
        weapon = weapon.but(natural=Part.TORSO)
    return weapon.but(modes=tuple(modes))
