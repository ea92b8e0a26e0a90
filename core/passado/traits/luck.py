"""Luck: the best of three rolls, or the worst of three for an attack on its figure.

The wait before it can be used again is real time at the table, so each use is told the time.
"""

import math
from typing import TypedDict

from passado.dice import Dice
from passado.engine.command import FigureCommand
from passado.engine.game import Game
from passado.engine.rolls import seeded_faces, succeeds
from passado.errors import Refused
from passado.model.effect import EffectType
from passado.model.events import Note, RollRecord
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef
from passado.traits.registry import known_traits
from passado.wording import counted

_MINUTES = {"luck": 60, "extraordinary-luck": 30, "ridiculous-luck": 10}
_OFFENSIVE = ("attack", "feint", "damage", "wrestle", "fast-draw", "quick-ready")
"""The kinds of a figure's own rolls that Defensive Luck does not help."""
_FIRST_REROLL = 1000
"""Luck's dice are apart from those of the GM's own rerolls."""


class Spent(TypedDict):
    until: int
    """When it can be used again, in seconds since 1970."""


_SPENT = EffectType("luck spent", Spent, informs_tactics=False)


def luck_of(figure: Figure) -> Trait | None:
    """Returns the best grade of Luck that a figure has, or None."""
    grades = (each for each in known_traits(figure.sheet.traits) if each.definition.id in _MINUTES)
    return min(grades, key=lambda each: _MINUTES[each.definition.id], default=None)


def why_not_yet(figure: Figure, now: int) -> str | None:
    """Returns how long a figure must wait to use its Luck again, or None if it need not."""
    spent = _SPENT.of(figure)
    minutes = math.ceil((spent["until"] - now) / 60) if spent else 0
    return f"not for another {counted(minutes, 'minute')}" if minutes > 0 else None


def can_change(figure: Figure, note: Note) -> bool:
    """Returns whether a figure has Luck that bears on a note's roll."""
    trait, roll = luck_of(figure), note.roll
    if trait is None or roll is None:
        return False
    defensive = trait.modifier("defensive")
    if roll.by == figure.id:
        return bool(roll.target or roll.key == "damage") and not (
            defensive and roll.key in _OFFENSIVE
        )
    attacked = roll.key == "attack" and figure.id in (note.mentions or ())
    return attacked and (not defensive or roll.result == "critical success")


def _wants_low(figure: Figure, roll: RollRecord) -> bool:
    return roll.by == figure.id and roll.target is not None


def has_gone_badly(figure: Figure, roll: RollRecord) -> bool:
    """Returns whether a roll has failed its figure, hit it, or done less than average damage."""
    if roll.target is None:
        dice = Dice.parse(roll.dice)
        return 2 * (roll.total or 0) <= dice.lowest + dice.highest
    return roll.succeeded != _wants_low(figure, roll)


def rerolls(seed: int, roll: RollRecord) -> tuple[int, ...]:
    """Returns the totals of two more throws of a roll."""
    dice = Dice.parse(roll.dice)
    throws = (seeded_faces(seed, roll.id, _FIRST_REROLL + n, dice.count) for n in range(2))
    return tuple(dice.total(sum(faces)) for faces in throws)


def better_total(figure: Figure, roll: RollRecord, totals: tuple[int, ...]) -> int | None:
    """Returns the best of some new totals for a figure, or None if the first roll is as good."""
    if impossible := [total for total in totals if not Dice.parse(roll.dice).can_roll(total)]:
        raise Refused(f"{roll.dice} cannot roll {impossible[0]}.")
    pick = min if _wants_low(figure, roll) else max
    best = pick(totals)
    if roll.total is not None:
        return None if pick(roll.total, best) == roll.total else best
    # The player only said how it went.
    assert roll.target
    made = succeeds(best, roll.target.value)
    return best if made != roll.succeeded and made == _wants_low(figure, roll) else None


class SpendLuck(FigureCommand):
    """Starts the wait for a figure's Luck, and logs its use. `Fight.use_luck` changes the roll."""

    kind = "spend-luck"
    now: int
    """The time, in seconds since 1970."""
    working: str = ""
    on_an_npc: bool = False
    """Whether the roll is an NPC's, whose dice the players do not see."""

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        if (trait := luck_of(figure)) is None:
            raise Refused(f"{figure.name} has no Luck.")
        until = self.now + 60 * _MINUTES[trait.definition.id]
        game.add_effect(figure.id, _SPENT.make({"until": until}))
        game.note(
            f"{figure.name} calls on {trait.name}.",
            figure.id,
            working=self.working,
            secret=figure.npc,
            secret_working=self.on_an_npc,
        )


TRAITS = tuple(
    TraitDef(
        id=trait_id,
        name=trait_id.replace("-", " ").title(),
        understands="defensive|aspected[:, ]*(combat|fighting)",
        reads_notes_of="aspected",
    )
    for trait_id in _MINUTES
)
