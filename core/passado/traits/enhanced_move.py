"""Enhanced Move: each level doubles top speed in one medium, and a half level adds half."""

import math
from collections.abc import Iterator
from dataclasses import replace

from passado.combat.base.attack_types import Defense
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    ALLOWANCE,
    DEFENSE_BARS,
    EXTRA_MOVEMENT,
    READY_TASKS,
    Allowance,
    ReadyTask,
)
from passado.combat.base.maneuver import Pace
from passado.combat.movement.flying import FLIGHT, Flight, flight_of
from passado.combat.movement.high_speed import ENHANCED_MOVE, Enhancement, Medium, speed_of
from passado.combat.movement.swimming import water_move
from passado.engine.command import Action, FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.engine.ruleset import Phase
from passado.model.effect import EffectType, Expiry, NoData
from passado.model.figure import Figure
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.switches import Switch, is_on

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
_REQUIRES_READY = "requires ready"
_ALL_OUT = "all.out$"
_INSTANT = r"(cosmic\W+)?instantaneous acceleration"
_FOR_A_SECOND = r"reduced duration\W+1/60"
_BURST = EffectType("burst of speed", NoData)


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


def _fp(trait: Trait) -> int:
    cost = trait.modifier(r"costs? fatigue\D*(\d{1,2})?")
    return int(cost[1] or 1) if cost else 0


def _enhances(
    trait: Trait, game: Game, subject: tuple[Figure, Medium], so_far: Enhancement
) -> Enhancement:
    figure, medium = subject
    unready = trait.modifier(_REQUIRES_READY) and not is_on(figure, trait.name)
    if medium != _medium(trait) or unready or trait.modifier(_INSTANT):
        return so_far
    move = water_move(game, figure) if medium == "water" else figure.sheet.basic_move
    if medium == "air" and (flight := flight_of(game, figure)):
        move = flight.move
    own = Enhancement(_factor(trait, move), _fp(trait))
    return max(so_far, own, key=lambda each: each.factor)


def _flies_faster(trait: Trait, game: Game, figure: Figure, flight: Flight | None) -> Flight | None:
    if flight is None or _medium(trait) != "air":
        return flight
    return replace(flight, top_speed=math.floor(flight.move * _factor(trait, flight.move)))


def _ready_task(trait: Trait, game: Game, figure: Figure) -> Iterator[ReadyTask]:
    if trait.modifier(_REQUIRES_READY):
        on = not is_on(figure, trait.name)
        option = Option(id="enhanced-move", label=f"Switch {trait.name} {'on' if on else 'off'}")
        yield ReadyTask(
            option, lambda game, key: Switch(figure=key, switch=trait.name, on=on).run(game)
        )


def _no_defense(trait: Trait, game: Game, defense: Defense) -> Iterator[str]:
    figure = game[defense.defender]
    speed = speed_of(game, figure) if trait.modifier(_ALL_OUT) else None
    if speed and speed.least:
        yield "its speed is all-out"


class BurstOfSpeed(FigureCommand):
    """Gives a figure with Instantaneous Acceleration its top speed for some turns."""

    kind = "burst-of-speed"
    turns: int
    fp: int

    def run(self, game: Game) -> Procedure[None]:
        figure = self.subject(game)
        ends = Expiry(figure=figure.id, turn=figure.turns + self.turns - 1, at="end")
        game.add_effect(figure.id, _BURST.make({}, ends=ends))
        game.note(f"{figure.name} puts on a burst of speed.", figure.id)
        if self.fp:
            yield from EDITION.of(game).tire(game, figure.id, self.fp)


def _offers_burst(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    if trait.modifier(_INSTANT) and _medium(trait) == "ground" and not figure.has(_BURST):
        turns, fp = 1 if trait.modifier(_FOR_A_SECOND) else 60, _fp(trait)
        command = BurstOfSpeed(figure=figure.id, turns=turns, fp=fp)
        cost = f"{fp} {EDITION.of(game).words.fp}"
        yield Action(id="burst-of-speed", label="Top speed", cost=cost, command=command)


def _at_once(trait: Trait, game: Game, figure: Figure, allowance: Allowance) -> Allowance:
    if not (figure.has(_BURST) and allowance.maneuver.pace is Pace.FULL):
        return allowance
    return replace(allowance, points=math.floor(allowance.points * _factor(trait, allowance.move)))


def _status(trait: Trait) -> Status:
    instant = trait.modifier(_INSTANT)
    unplayed = _medium(trait) != "ground" if instant else trait.modifier(_FOR_A_SECOND)
    return Status.REMINDER if unplayed else Status.PLAYED


TRAITS = (
    TraitDef(
        id="enhanced-move",
        name="Enhanced Move",
        leveled=True,
        repeats=True,
        understands=rf"{_MEDIA}$|{_SPEED}|level \d|costs? fatigue|{_REQUIRES_READY}"
        rf"|{_ALL_OUT}|{_INSTANT}|{_FOR_A_SECOND}",
        reads_notes_of="cosmic|reduced duration",
        status_of=_status,
        hooks=(
            ENHANCED_MOVE.own(_enhances),
            FLIGHT.own(_flies_faster, Phase.CAP),
            READY_TASKS.own(_ready_task),
            DEFENSE_BARS.own(_no_defense),
            EXTRA_MOVEMENT.own(_offers_burst),
            ALLOWANCE.own(_at_once),
        ),
    ),
)
