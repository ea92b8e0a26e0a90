"""Weakness and Dependency: injury at intervals while a figure is exposed to something, or lacks it.

Only the GM knows when that is, so each is a switch in the dock.
"""

import re
from collections.abc import Iterator

from passado.combat.base.hooks import ACTIONS
from passado.combat.gm.conditions import Afflict, condition_removals
from passado.combat.gm.overrides import Hurt
from passado.dice import Dice
from passado.engine.command import Action
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.modifier_text import is_harmless
from passado.wording import capitalized, duration

_RATE = re.compile(
    r"(?i)(?:(\d{1,2}d(?:[+-]\d)?)|(?:lose )?(\d) HP)?(?: damage| injury)? ?(?:per|/|every|each) ?"
    r"(\d{1,2} )?(second|minute)s?"
)
_EACH_TIME = re.compile(
    r"(?i)(\d{1,2}d(?:[+-]\d)?)(?: damage| injury)? per (?:casting|dose|splash|touch|flask|vial)"
)
_CONSTANT = re.compile(r"(?i)(frequency: )?constantly")
_SLOW = re.compile(r"(?i)(frequency: )?(hourly|daily|weekly|monthly|seasonally|yearly)")
_LONGER_THAN_A_FIGHT = 300
_EVERY = {1: "a second", 60: "a minute"}


def _terms(trait: Trait) -> tuple[str, Dice, int] | None:
    """Returns what harms the figure, how much and how often, or None if the sheet does not say.

    Harm that comes once with each exposure has 0 for its seconds.
    """
    causes, rate = [], None
    for words in filter(None, (*trait.specialty.split(", "), *trait.modifiers)):
        if _CONSTANT.match(words) or _SLOW.match(words):
            rate = Dice(0, 1), 60 if _CONSTANT.match(words) else 600
        elif found := _RATE.fullmatch(words):
            seconds = int(found[3] or 1) * (60 if found[4].lower() == "minute" else 1)
            rate = Dice.parse((found[1] or found[2] or "1d").lower()), seconds
        elif found := _EACH_TIME.fullmatch(words):
            rate = Dice.parse(found[1].lower()), 0
        elif not is_harmless(words):
            causes.append(words)
    if rate and rate[1] >= _LONGER_THAN_A_FIGHT:
        return "", *rate
    cause = causes[0].lower() if causes else f"its {trait.name.lower()}"
    return (cause, *rate) if rate and len(causes) <= 1 else None


def _status(trait: Trait) -> Status:
    terms = _terms(trait)
    return Status.REMINDER if terms is None else Status.PLAYED if terms[0] else Status.NONE


def _switch(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    if not (terms := _terms(trait)) or not terms[0]:
        return
    cause, dice, seconds = terms
    name = f"{'without' if trait.definition.id == 'dependency' else 'exposed to'} {cause}"[:40]
    if not seconds:
        detail, hurt = f"{trait.name}: {dice} injury.", Hurt(figure=figure.id, dice=dice)
        yield Action(id=f"weakness:{cause}", label=capitalized(name), detail=detail, command=hurt)
        return
    start = Afflict(figure=figure.id, condition=name, harm=dice, interval=seconds)
    stop = dict(condition_removals(figure)).get(name)
    yield Action(
        id=f"{trait.definition.id}:{cause}",
        label=capitalized(name),
        cost=f"loses {dice} HP {_EVERY.get(seconds, f'every {duration(seconds)}')}",
        detail=f"Switch it on while {figure.name} is {name}.",
        group=trait.definition.name,
        command=stop or start,
        on=stop is not None,
    )


TRAITS = tuple(
    TraitDef(
        id=name.lower(),
        name=name,
        specialized=True,
        understands=".*",
        status_of=_status,
        hooks=(ACTIONS.own(_switch),),
    )
    for name in ("Weakness", "Dependency")
)
