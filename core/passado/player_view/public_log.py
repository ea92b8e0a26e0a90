"""A line of the GM's log as the players get it.

A note carries its public sentence, and is told only if the figures or sides that it is about are
in sight. Of its working, the players get only that of their own rolls.
"""

from collections.abc import Collection, Iterable

from passado.engine.rolls import succeeds
from passado.model.events import Note, RollRecord
from passado.model.figure import Figure
from passado.model.mentions import mentions_in
from passado.model.state import State
from passado.model.target import Target
from passado.options import concentrated_defense
from passado.player_view.format_1_notes import upgraded
from passado.wording import capitalized, is_secret, number, quotes_secret

_SOMEONE = "someone"
_OWN_SECRETS = (concentrated_defense.ID,)
"""The sources of modifiers that the roller keeps from its foes, and not the GM from the roller."""


def remarks(notes: Iterable[Note]) -> list[Note]:
    """Returns the GM's own notes that are not secret. They are told as they stand."""
    public = (note for note in notes if note.kind == "remark" and not note.secret)
    return [Note(kind=note.kind, text=note.text) for note in public if not is_secret(note.text)]


def _kept_from_roller(target: Target) -> bool:
    terms = (*target.modifiers, target.cap)
    secret = any(term and term.secret and term.source not in _OWN_SECRETS for term in terms)
    return secret or quotes_secret(str(target))


class LogFilter:
    """Makes the players' lines at one moment of a fight, when `seen` are the figures in sight."""

    def __init__(self, state: State, seen: Collection[str]) -> None:
        self._figures, self._seen = state.figures | state.removed, seen

    def line_for(self, note: Note) -> Note | None:
        """Returns what the players are told of a note, if anything."""
        if note.secret:
            return None
        if note.kind == "round":
            return Note(kind=note.kind, text=note.text)
        if note.mentions is None:
            note = upgraded(note, self._figures)
        subject = self._figures.get(note.figure or "")
        named = self._one_of_each_name(self._figures[key] for key in note.mentions or ())
        strangers = any(figure.id not in self._seen for figure in named)
        own = note.own_numbers and subject is not None and not subject.npc
        text = note.text if own or note.public is None else note.public
        text = "" if quotes_secret(text) else text
        if note.sides:
            return (
                Note(text=text) if text and not strangers and self._in_sight(note.sides) else None
            )
        involved = [subject, *named] if subject else named
        if not involved or (note.kind == "gm" and any(figure.npc for figure in involved)):
            return None
        if subject and subject.id not in self._seen:
            return self._attack(note, None, named)
        if strangers and not (subject and (note.roll or note.kind == "wound")):
            # Someone who is unseen is mentioned only in a roll or a wound.
            return None
        if not text:
            return self._attack(note, subject, named)
        working, roll = self._own_roll(note)
        text = self._without_strangers(text, named)
        return Note(kind=note.kind, text=text, working=working, figure=note.figure, roll=roll)

    def without_strangers(self, figure: Figure) -> Figure:
        """Returns a public figure whose conditions name nobody who is unseen."""
        everyone = self._figures.values()
        labels = [self._without_strangers(effect.label, everyone) for effect in figure.effects]
        if labels == [effect.label for effect in figure.effects]:
            return figure
        effects = (e.but(label=label) for e, label in zip(figure.effects, labels, strict=True))
        return figure.but(effects=tuple(effects))

    def _one_of_each_name(self, figures: Iterable[Figure]) -> list[Figure]:
        """Returns the figures less any namesakes. A name that one in sight bears is no secret."""
        kept: dict[str, Figure] = {}
        for figure in sorted(figures, key=lambda f: (f.id not in self._seen, not f.npc)):
            kept.setdefault(figure.name, figure)
        return list(kept.values())

    def _in_sight(self, sides: Iterable[str]) -> bool:
        seen = {f.side for f in self._figures.values() if f.id in self._seen and not f.out}
        return seen.issuperset(sides)

    def _attack(self, note: Note, attacker: Figure | None, named: list[Figure]) -> Note | None:
        """Returns a bare line for an attack, which is felt even if its sentence is kept back."""
        roll = note.roll
        foe = next((f for f in named if f.id in self._seen and f.id != note.figure), None)
        if not (roll and foe and roll.key == "attack"):
            return None
        missed = roll.target and roll.total and not succeeds(roll.total, roll.target.value)
        who = attacker.name if attacker else capitalized(_SOMEONE)
        text = f"{who} attacks {foe.name}{', and misses' if missed else ''}."
        return Note(text=text, figure=attacker.id if attacker else None)

    def _without_strangers(self, text: str, figures: Iterable[Figure]) -> str:
        for start, end, bearers in reversed(mentions_in(text, figures)):
            if not any(figure.id in self._seen for figure in bearers):
                text = text[:start] + (_SOMEONE if start else capitalized(_SOMEONE)) + text[end:]
        return text

    def _own_roll(self, note: Note) -> tuple[str, RollRecord | None]:
        """Returns the working and the record of a player's roll, or nothing for anyone else's.

        The working is made anew from the record, since a rule may have added anything to its own.
        """
        roll = note.roll
        roller = self._figures.get(roll.by or "") if roll else None
        if roll is None or roller is None or roller.npc:
            return "", None
        target = roll.target
        if target is None:
            working = "" if roll.total is None else f"{roll.dice} rolls {number(roll.total)}"
        elif note.public_working == "" or _kept_from_roller(target):
            working, roll = note.public_working or "", None
        else:
            working = roll.working
        names_stranger = self._without_strangers(working, self._figures.values()) != working
        if names_stranger or quotes_secret(working):
            return "", None
        # Its id counts the rolls that were never seen.
        return working, roll and roll.but(id="")
