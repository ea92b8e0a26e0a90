"""Flight, and the traits that change air Move."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from passado.combat.base.hooks import ACTIONS
from passado.combat.maneuvers.move import flight_actions
from passado.combat.movement.flying import FLIGHT, Flight
from passado.engine.command import Action
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef


def _has(trait: Trait, modifier: str) -> bool:
    return any(re.match(modifier, each, re.IGNORECASE) for each in trait.modifiers)


def _flies(trait: Trait, game: Game, figure: Figure, flight: Flight | None) -> Flight:
    stated = (re.match(r"(?i)(?:air )?move:? (\d{1,3})", each) for each in trait.modifiers)
    speed = figure.sheet.basic_speed
    move = next(
        (int(m[1]) for m in stated if m), math.floor(speed * (1 if _has(trait, "slow") else 2))
    )
    return Flight(
        move=move,
        top_speed=move,
        winged=_has(trait, "(small )?wing"),
        hovers=not _has(trait, "cannot hover"),
    )


def _offers_flight(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    return flight_actions(game, figure)


def _changes_move(trait: Trait, game: Game, figure: Figure, flight: Flight | None) -> Flight | None:
    change = trait.level if trait.definition.id == "increased-air-move" else -trait.level
    move = flight and max(1, flight.move + change)
    return replace(flight, move=move, top_speed=move) if flight and move else None


TRAITS = (
    TraitDef(
        id="flight",
        name="Flight",
        also=("Winged Flight",),
        understands=r"(small )?wing|cannot hover|lighter than air|slow|(air )?move:? \d",
        hooks=(FLIGHT.own(_flies, Phase.BASE), ACTIONS.own(_offers_flight)),
    ),
    TraitDef(
        id="increased-air-move",
        name="Increased Air Move",
        also=("Extra Air Move",),
        leveled=True,
        understands="affects",
        hooks=(FLIGHT.own(_changes_move),),
    ),
    TraitDef(
        id="decreased-air-move",
        name="Decreased Air Move",
        leveled=True,
        hooks=(FLIGHT.own(_changes_move),),
    ),
)
