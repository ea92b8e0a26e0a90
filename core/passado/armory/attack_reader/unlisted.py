"""Makes an attack of a trait for which the file lists none."""

import re

from passado.armory.attack_reader.facts import Facts, picked
from passado.armory.attack_reader.modes import read_modifiers, with_modifiers, with_words
from passado.armory.attack_reader.natures import damage_of
from passado.model.entry import Entry
from passado.model.sheet import Missile, Mode

_NOT_AN_ATTACK = re.compile(r"(?i)(?:negated )?advantage|wall|.*trigger|.*self only")
"""Modifiers that make a trait something other than an attack that its owner chooses to make."""
_ACCURACY, _HALF_RANGE, _MAX_RANGE = 3, 10, 100
_JET = Missile(half_range=5, max_range=10)


def unlisted_mode(entry: Entry, owner: str) -> Mode | None:
    """Returns a trait's attack, with no skill yet, or None if its modifiers do not say enough."""
    modifiers = read_modifiers(entry, listed=False)
    facts = modifiers.facts
    if facts.get("involuntary") and not facts.get("on_death"):
        return None
    if any(map(_NOT_AN_ATTACK.match, modifiers.unread)) or (modifiers.unread and "aura" in facts):
        return None
    touches = picked(facts, "drain", "aura")
    mode = Mode(
        skill=0,
        damage=damage_of(entry),
        muscle_powered=False,
        reach=facts.get("reach", (0,) if touches else ()),
        missile=_missile(facts),
        sources=(entry.name,),
    )
    mode = with_modifiers(mode, modifiers)
    return with_words(mode, (owner,), (entry.notes,)) if mode.playable else None


def _missile(facts: Facts) -> Missile:
    if facts.get("malediction"):
        return Missile()
    usual = Missile(accuracy=_ACCURACY, half_range=_HALF_RANGE, max_range=_MAX_RANGE)
    usual = _JET if facts.get("jet") else usual
    farthest = max(1, round((usual.max_range or 0) * facts.get("times_max_range", 1)))
    half = max(1, round((usual.half_range or 0) * facts.get("times_half_range", 1)))
    return Missile(
        accuracy=max(0, usual.accuracy + facts.get("accuracy", 0)),
        half_range=half if half < farthest and "binding" not in facts else None,
        max_range=farthest,
        rate=facts.get("rate", 1),
    )
