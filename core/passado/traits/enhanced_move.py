"""Enhanced Move: each level doubles top speed in one medium, and a half level adds half."""

import math
from dataclasses import replace

from passado.combat.movement.flying import FLIGHT, Flight, flight_of
from passado.combat.movement.high_speed import ENHANCED_MOVE, Enhancement, Medium
from passado.combat.movement.swimming import water_move
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef

_MEDIA = r"(ground|land|running|air|flying|flight|water|swimming)"
_SPEED = rf"(?:{_MEDIA}|top)?(?: ?(?:speed|move))?:? ?(\d{{1,4}})$"
_SYNONYMS = {
    "land": "ground",
    "running": "ground",
    "flying": "air",
    "flight": "air",
    "swimming": "water",
}
_MOST_LEVELS = 6


def _medium(trait: Trait) -> str:
    named = trait.modifier(rf"{_MEDIA}\b|space")
    return _SYNONYMS.get(named[0].lower(), named[0].lower()) if named else "ground"


def _factor(trait: Trait, move: int) -> float:
    """Returns top speed as a multiple of Move. A speed that the sheet states counts first."""
    if stated := trait.modifier(_SPEED):
        return max(1, min(int(stated[2]) / max(1, move), 1 << _MOST_LEVELS))
    written = trait.modifier(r"level (\d{1,2}\.5)")
    levels = min(float(written[1]) if written else trait.level, _MOST_LEVELS)
    return (1 << max(0, int(levels))) * (1.5 if levels % 1 else 1)


def _enhances(
    trait: Trait, game: Game, subject: tuple[Figure, Medium], so_far: Enhancement
) -> Enhancement:
    figure, medium = subject
    if medium != _medium(trait):
        return so_far
    move = water_move(game, figure) if medium == "water" else figure.sheet.basic_move
    if medium == "air" and (flight := flight_of(game, figure)):
        move = flight.move
    cost = trait.modifier(r"costs? fatigue\D*(\d{1,2})?")
    own = Enhancement(_factor(trait, move), int(cost[1] or 1) if cost else 0)
    return max(so_far, own, key=lambda each: each.factor)


def _flies_faster(trait: Trait, game: Game, figure: Figure, flight: Flight | None) -> Flight | None:
    if flight is None or _medium(trait) != "air":
        return flight
    return replace(flight, top_speed=math.floor(flight.move * _factor(trait, flight.move)))


TRAITS = (
    TraitDef(
        id="enhanced-move",
        name="Enhanced Move",
        leveled=True,
        repeats=True,
        understands=rf"{_MEDIA}$|{_SPEED}|level \d|costs? fatigue",
        hooks=(ENHANCED_MOVE.own(_enhances), FLIGHT.own(_flies_faster, Phase.CAP)),
    ),
)
