"""Obscure (Vision): a zone of murk that takes its level from sight into, out of and through it."""

import re
from collections.abc import Iterator
from functools import partial

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ACTIONS, READY_TASKS, ReadyTask
from passado.combat.maneuvers.ready import READY
from passado.combat.planning.choose_maneuver import ChooseManeuver, why_not_allowed
from passado.combat.space.lasting import end_lasting, hexes_around, lay_area
from passado.engine.command import Action, FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.attack_effects import MINUTE
from passado.model.battlefield import PITCH_DARK
from passado.model.figure import Figure
from passado.model.lasting import AreaKind, LastingArea
from passado.model.state import State
from passado.traits.definition import Status, Trait, TraitDef
from passado.wording import number

_ID, _NAME = "obscure", "Obscure"
_COSTS = r"costs fatigue(?:\W+([1-9]\d?))?(?: FP)?\W*$"
_AREA = r"area effect(?:\W+([1-4]))?$"
_RANGE = 100
_RANGED_SECONDS = 10


def _is_vision(trait: Trait) -> bool:
    return bool(re.fullmatch(r"(?i)(normal )?(vision|sight)", trait.specialty))


def _cost(trait: Trait, figure: Figure) -> int:
    found = trait.modifier(_COSTS)
    return int(found[1] or 1) if found and figure.sheet.fp else 0


def _radius(trait: Trait) -> int:
    found = trait.modifier(_AREA)
    return 2 << int(found[1] or 1) if found else 2


def _around(state: State, figure_id: str) -> int | None:
    """Returns the key of the murk that moves with a figure, or None."""
    areas = ((key, it) for key, it in state.lasting.items() if isinstance(it, LastingArea))
    return next((key for key, it in areas if it.radius and it.owner == figure_id), None)


def _aimed_at(game: Game, figure_id: str) -> Procedure[Hex]:
    question = Choose(
        key=_ID,
        figure=figure_id,
        title=f"{game[figure_id].name} calls up murk",
        detail="Click the middle of it.",
        options=(Option(id="there", label="There", needs="hexes"),),
        default="there",
    )
    choice = yield from game.choose(lambda: question)
    at = choice.hexes[-1] if choice.hexes else game[figure_id].hex
    if at not in game.state.battlefield:
        raise Refused("That hex is off the map.")
    if game[figure_id].hex.distance(at) > _RANGE:
        raise Refused(f"That is beyond the range of {_RANGE} yards.")
    return at


def _call_up(trait: Trait, game: Game, figure_id: str) -> Procedure[None]:
    at = (yield from _aimed_at(game, figure_id)) if trait.modifier("ranged$") else None
    figure, edition = game[figure_id], EDITION.of(game)
    cost, radius, penalty = _cost(trait, figure), _radius(trait), min(trait.level, PITCH_DARK)
    working = f"{number(-penalty)} to sight, radius {radius}"
    if cost:
        working += f" · {edition.words.fp} {number(figure.fp)} → {number(figure.fp - cost)}"
    game.note(f"{figure.name} calls up murk.", figure_id, working=working)
    lay_area(
        game,
        AreaKind.OBSCURE,
        hexes_around(game.state, at, radius) if at else (),
        _RANGED_SECONDS if at else MINUTE if trait.modifier(_COSTS) else None,
        penalty=penalty,
        owner=figure_id,
        spares=(figure_id,) if trait.modifier("defensive$") else (),
        radius=0 if at else radius,
    )
    if cost:
        yield from edition.tire(game, figure_id, cost)


class DismissMurk(FigureCommand):
    """Ends the murk that moves with a figure."""

    kind = "dismiss-murk"

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        if (key := _around(game.state, figure.id)) is None:
            raise Refused(f"There is no murk around {figure.name}.")
        end_lasting(game, key)
        game.note(f"The murk around {figure.name} clears.", figure.id)


def _why_not(trait: Trait, game: Game, figure: Figure) -> str | None:
    cost = _cost(trait, figure)
    return f"it takes {cost} {EDITION.of(game).words.fp}" if cost and figure.fp < cost else None


def _tasks(trait: Trait, game: Game, figure: Figure) -> Iterator[ReadyTask]:
    if _is_vision(trait) and _around(game.state, figure.id) is None:
        option = Option(id=_ID, label=_NAME, reason=_why_not(trait, game, figure))
        yield ReadyTask(option, partial(_call_up, trait))


def _actions(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    if not _is_vision(trait):
        return
    if _around(game.state, figure.id) is not None:
        detail, command = "Click to let the murk clear.", DismissMurk(figure=figure.id)
        yield Action(id=_ID, label=_NAME, detail=detail, group="Traits", command=command, on=True)
    elif game.state.actor is figure and not game.turn.acted:
        cost, penalty = _cost(trait, figure), number(-min(trait.level, PITCH_DARK))
        yield Action(
            id=_ID,
            label=_NAME,
            detail=f"A Ready: {penalty} to sight, in a radius of {_radius(trait)}.",
            cost=f"{cost} {EDITION.of(game).words.fp}" if cost else "",
            reason=_why_not(trait, game, figure) or why_not_allowed(game, READY),
            group="Traits",
            command=ChooseManeuver(maneuver=READY.id, choice=_ID),
        )


TRAITS = (
    TraitDef(
        id=_ID,
        name=_NAME,
        leveled=True,
        specialized=True,
        understands=f"{_COSTS}|{_AREA}|defensive$|ranged$",
        status_of=lambda trait: Status.PLAYED if _is_vision(trait) else Status.REMINDER,
        hooks=(READY_TASKS.own(_tasks), ACTIONS.own(_actions)),
    ),
)
