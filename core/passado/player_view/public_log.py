"""A line of the log as the players hear it.

Nothing here knows any rule's wording. A sentence is told only if it is about figures or sides in
sight, and a number only if it is plain to see or provably a player's own.
"""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from passado.engine.rolls import succeeds
from passado.model.events import Note, RollRecord
from passado.model.figure import Figure
from passado.model.state import State
from passado.model.target import Target
from passado.options import concentrated_defense
from passado.wording import capitalized, is_secret, number, quotes_secret

_SOMEONE = "someone"
_CLAUSES = re.compile(r"(?=[,;:] | \()")
_PLAIN_NUMBERS = re.compile(r"\d+ (?:yards?|hex(?:es)?|shots?)\b|\d+:\d\d")
_OWN_NUMBERS = re.compile(r"\d+ [HF]P\b")
_VERDICT = r"(, rolls \d+)?: [a-z ]+( by \d+)?"
_MASK = "\0"
_OWN_SECRETS = (concentrated_defense.ID,)
"""The sources of modifiers that the roller keeps from its foes, and not the GM from the roller."""


@lru_cache(maxsize=32)
def _any_of(names: frozenset[str]) -> re.Pattern[str]:
    """The longest first, so that Orc 1 is not found in Orc 12. With no names it never matches."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![A-Za-z0-9])(?:{choices})(?![A-Za-z0-9])")


def _masked(text: str, words: Iterable[re.Pattern[str]]) -> str:
    """Of the same length, so that places in the one are places in the other."""
    for pattern in words:
        text = pattern.sub(lambda found: _MASK * len(found[0]), text)
    return text


def remarks(notes: Iterable[Note]) -> list[Note]:
    """The GM's own words, which are told as they stand."""
    public = (note for note in notes if note.kind == "remark" and not note.secret)
    return [Note(kind=n.kind, text=n.text) for n in public if not is_secret(n.text)]


def _kept_from_roller(target: Target) -> bool:
    terms = (*target.modifiers, target.cap)
    secret = any(term and term.secret and term.source not in _OWN_SECRETS for term in terms)
    return secret or quotes_secret(str(target))


class Teller:
    """For one moment of a fight."""

    def __init__(self, state: State, seen: Collection[str]) -> None:
        self._figures, self._seen = state.figures | state.removed, seen
        self._bearers: dict[str, list[Figure]] = {}
        for figure in self._figures.values():
            for name in {figure.name, capitalized(figure.name)}:
                self._bearers.setdefault(name, []).append(figure)
        self._names = _any_of(frozenset(self._bearers))

    def _bearer(self, name: str) -> Figure:
        """Of namesakes, one who is in sight: the name itself is then no secret."""
        return min(self._bearers[name], key=lambda f: (f.id not in self._seen, not f.npc))

    def _named(self, text: str) -> list[Figure]:
        return [self._bearer(name) for name in self._names.findall(text)]

    def names_unseen(self, text: str) -> bool:
        return any(figure.id not in self._seen for figure in self._named(text))

    def told(self, note: Note) -> Note | None:
        if note.secret:
            return None
        if note.kind == "round":
            return Note(kind=note.kind, text=note.text)
        if note.figure is None and note.kind == "action" and (sides := self._sides(note.text)):
            return self._of_sides(note, sides)
        subject, named = self._figures.get(note.figure or ""), self._named(note.text)
        involved = [subject, *named] if subject else named
        if not involved or (note.kind == "gm" and any(figure.npc for figure in involved)):
            return None
        if subject and subject.id not in self._seen:
            return self._attack(note, None, named)
        if self.names_unseen(note.text) and not (subject and (note.roll or note.kind == "wound")):
            # Someone who is unseen is spoken of only when it comes to blows.
            return None
        text = self._without_numbers(note.text, involved)
        if text is None and subject and note.kind == "wound":
            text = f"{subject.name} is hurt."
        if text is None:
            return self._attack(note, subject, named)
        working, roll = self._own_roll(note)
        text = self._without_strangers(text)
        return Note(kind=note.kind, text=text, working=working, figure=note.figure, roll=roll)

    def _sides(self, text: str) -> set[str]:
        return {figure.side for figure in self._figures.values() if f"{figure.side} side" in text}

    def _of_sides(self, note: Note, sides: set[str]) -> Note | None:
        in_sight = {f.side for f in self._figures.values() if f.id in self._seen and not f.out}
        # Even the party's own roll would give away that there is a foe to roll against.
        contested = note.roll and note.roll.id.startswith("initiative#")
        if contested or sides - in_sight or self.names_unseen(note.text):
            return None
        text = self._without_numbers(note.text, [])
        return Note(text=text) if text else None

    def described(self, seen: Figure) -> Figure:
        """A likeness whose conditions name no stranger."""
        if not any(self.names_unseen(effect.label) for effect in seen.effects):
            return seen
        effects = (e.but(label=self._without_strangers(e.label)) for e in seen.effects)
        return seen.but(effects=tuple(effects))

    def _attack(self, note: Note, attacker: Figure | None, named: list[Figure]) -> Note | None:
        """An attack is felt, whatever else of its sentence must be kept back."""
        roll = note.roll
        foe = next((f for f in named if f.id in self._seen and f.id != note.figure), None)
        if not (roll and foe and roll.id.startswith("attack#")):
            return None
        missed = roll.target and roll.total and not succeeds(roll.total, roll.target.value)
        who = attacker.name if attacker else capitalized(_SOMEONE)
        text = f"{who} attacks {foe.name}{', and misses' if missed else ''}."
        return Note(text=text, figure=attacker.id if attacker else None)

    def _without_strangers(self, text: str) -> str:
        def name(found: re.Match[str]) -> str:
            if self._bearer(found[0]).id in self._seen:
                return found[0]
            return _SOMEONE if found.start() else capitalized(_SOMEONE)

        return self._names.sub(name, text)

    def _without_numbers(self, text: str, involved: list[Figure]) -> str | None:
        """Returns a sentence less each clause with a private number, or None if none is left."""
        if quotes_secret(text):
            return None
        harmless = [self._names, _PLAIN_NUMBERS]
        if involved and not any(figure.npc for figure in involved):
            harmless.append(_OWN_NUMBERS)
        arms = (weapon for figure in involved for weapon in figure.sheet.weapons)
        names = frozenset(n for w in arms for n in (w.name, w.noun, w.name.lower()))
        harmless.append(_any_of(names))
        kept, start = "", 0
        for clause in _CLAUSES.split(_masked(text, harmless)):
            if not any(map(str.isdigit, clause)):
                kept += text[start : start + len(clause)]
            elif not kept:
                return None
            start += len(clause)
        return kept if kept == text or kept.endswith((".", "!")) else f"{kept}."

    def _own_roll(self, note: Note) -> tuple[str, RollRecord | None]:
        """The working is made anew from the record, since a rule may have added anything to it."""
        roll = note.roll
        roller = self._figures.get(roll.by or "") if roll else None
        if roll is None or roller is None or roller.npc:
            return "", None
        target = roll.target
        if target is None:
            working = "" if roll.total is None else f"{roll.dice} rolls {number(roll.total)}"
        elif note.public_working == "" or _kept_from_roller(target):
            working, roll = note.public_working or "", None
        elif re.fullmatch(re.escape(str(target)) + _VERDICT, note.working):
            working = note.working
        else:
            working = str(target) if roll.total is None else f"{target}, rolls {roll.total}"
        if self.names_unseen(working) or quotes_secret(working):
            return "", None
        # Its id counts the rolls that were never seen.
        return working, roll and roll.but(id="")
