"""Puts a trait that is a Follow-Up, a Link or a vampire's bite on the attack that carries it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from passado.armory.attack_reader.modes import reminded
from passado.armory.attack_reader.phrases import words_of
from passado.armory.attack_words import effect_lines, limits_words
from passado.model.attack_effects import Dose
from passado.model.damage_kinds import ENERGIES, mentioned, with_kinds
from passado.model.sheet import AttackEffect, Mode, Part, Weapon

Carried = Literal["follow-up", "linked"]
Test = Callable[[Weapon, Mode], bool]

_NAMES_NOTHING = re.compile(r"(?i)(?:@?carrier(?: attack)?@?|cost is variable.*|\W*)\W*")
_ALIKE = ({"bite", "teeth", "tooth", "fang"}, {"sting", "stinger"}, {"claw", "talon"})
_PLAIN_BLOWS = ("punch", "kick", "bite")


def _stems(*names: str) -> set[str]:
    stems = {word.removesuffix("s") for word in words_of(*names)}
    return stems.union(*(alike for alike in _ALIKE if alike & stems))


def names_it(words: str, *names: str) -> bool:
    """Returns whether a modifier's words, such as "Sting", name something."""
    return not _NAMES_NOTHING.fullmatch(words) and _stems(words) <= _stems(*names)


def _pierces(mode: Mode, *types: str) -> bool:
    return mode.melee and mode.damage is not None and mode.damage.type.startswith(types)


def _is_bite(weapon: Weapon, mode: Mode) -> bool:
    named = {"bite", "beak"} & _stems(weapon.name, mode.usage)
    return weapon.natural is Part.FACE and bool(named) and _pierces(mode, "cut", "imp", "pi")


def _stabs(weapon: Weapon, mode: Mode) -> bool:
    return bool(weapon.natural) and _pierces(mode, "imp", "pi")


def _tests(
    weapons: Sequence[Weapon], words: str, rider: Mode, marked: Sequence[str]
) -> Iterator[Test]:
    """Yields the ways to know a carrier, surest first. `marked` are traits with the modifier."""
    if not _NAMES_NOTHING.fullmatch(words):
        yield lambda weapon, mode: names_it(words, weapon.name, mode.usage)
        return
    if any(effect.drain for effect in rider.effects):
        yield _is_bite
        return
    yield lambda weapon, mode: any(name in marked for name in mode.sources)
    yield lambda weapon, mode: bool(weapon.natural) and weapon.id not in _PLAIN_BLOWS
    if rider.damage is None or rider.damage.type in ("tox", "fat"):
        # Venom goes with what stabs, or else with teeth.
        yield _stabs if any(_stabs(w, mode) for w in weapons for mode in w.modes) else _is_bite


def carrier_test(
    weapons: Sequence[Weapon], words: str, rider: Mode, marked: Sequence[str]
) -> Test | None:
    """Returns a test for the modes that carry a rider, or None if the sheet leaves that open."""
    for test in _tests(weapons, words, rider, marked):
        found = {w.name for w in weapons for mode in w.modes if mode.playable and test(w, mode)}
        if len(found) == 1 or (found and not _NAMES_NOTHING.fullmatch(words)):
            return test
    return None


def carrying(carrier: Mode, rider: Mode, how: Carried, worded: Sequence[AttackEffect]) -> Mode:
    """Returns an attack with all that another does added to it.

    `worded` are the effects that the carrier's own note gave it. They are the sum of its riders.
    """
    name, own = rider.sources[0], []
    if damage := rider.damage:
        damage = with_kinds(damage, mentioned(ENERGIES, name) if damage.type == "burn" else ())
        own.append(AttackEffect(damage=damage, dose=rider.dose or Dose()))
    for effect in (*own, *rider.effects):
        same = next((each for each in worded if _are_alike(each, effect)), None)
        if same is None:
            added = effect.but(delivery=how) if effect.delivery == "direct" else effect
            carrier = carrier.but(effects=(*carrier.effects, added))
        elif effect.dose.cycles > same.dose.cycles or effect.dose.onset > same.dose.onset:
            carrier = reminded(carrier, f"{name}: {'; '.join(effect_lines(rider))}")
    if rider.limits and rider.limits != carrier.limits:
        # The carrier can still be used without its rider, so it cannot take on the limits.
        carrier = reminded(carrier, f"{name}: {', '.join(limits_words(rider.limits))}")
    sources = tuple(dict.fromkeys((*carrier.sources, *rider.sources)))
    return reminded(carrier.but(sources=sources), rider.reminder)


def _are_alike(one: AttackEffect, other: AttackEffect) -> bool:
    if one.affliction and other.affliction:
        return one.affliction.kinds == other.affliction.kinds
    if one.damage and other.damage:
        return one.damage.type == other.damage.type
    return bool(one.drain and other.drain)
