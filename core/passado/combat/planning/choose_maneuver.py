"""Which maneuvers are still possible this turn, and choosing one."""

from collections.abc import Iterator
from typing import TypedDict

from passado.combat.base.hooks import EXERTING, MANEUVER_BARS
from passado.combat.base.maneuver import (
    DO_NOTHING,
    MOVE,
    DefenseKind,
    Maneuver,
    find_maneuver,
    maneuvers,
)
from passado.combat.body.held_items import shield_of, wielded
from passado.combat.planning.move_allowance import Path, allowance_for, why_too_far
from passado.conditions.registry import preventing_action
from passado.conditions.waiting import WAITING
from passado.engine.command import Command
from passado.engine.game import Game, Procedure, per_state
from passado.engine.questions import Option, find_option
from passado.errors import Refused
from passado.model.effect import EffectType, NoData
from passado.model.events import ManeuverChanged
from passado.model.figure import Figure
from passado.model.memo import memoized
from passado.model.turn import Blow


class DefensesMade(TypedDict):
    made: list[str]
    """The ids of a figure's defenses since its turn began."""


# This uses the functional syntax because one of its stored keys is a Python keyword.
Retreat = TypedDict("Retreat", {"foe": str, "turn": int, "from": list[int]})

DEFENDED = EffectType("defended", DefensesMade, bears_on_injury=False)
WIDE_OPEN = EffectType("no defense", NoData, label="no defense", bears_on_injury=False)
RETREATED = EffectType("retreated", Retreat, bears_on_injury=False)


def acting(game: Game) -> Figure:
    """Returns the figure whose turn it is, or raises `Refused`."""
    if (actor := game.state.actor) is None:
        raise Refused("Start the fight first." if game.state.round == 0 else "Nobody is acting.")
    return actor


def defenses_made(figure: Figure) -> list[str]:
    """Returns the ids of a figure's defenses since its turn began, such as "parry:rapier"."""
    defended = DEFENDED.of(figure)
    return list(defended["made"]) if defended else []


@memoized
def incapacity(figure: Figure) -> str | None:
    """Returns why a figure can take no action at all, or None if it can act."""
    if figure.out:
        return f"{figure.name} is out of the fight"
    effect = preventing_action(figure)
    return f"{figure.name} is {effect.label}" if effect else None


@per_state
def barred(game: Game, maneuver: Maneuver) -> str | None:
    """Returns why the acting figure cannot take a maneuver, apart from movement, or None."""
    return next(_bars(game, acting(game), maneuver), None)


def _bars(game: Game, figure: Figure, maneuver: Maneuver) -> Iterator[str]:
    turn = game.turn
    if turn.acted and maneuver.id != turn.maneuver:
        yield f"it has already used {find_maneuver(game, turn.maneuver).label}"
    if maneuver.id != DO_NOTHING.id and (reason := incapacity(figure)):
        yield reason
    if turn.acted:
        return
    if turn.only is not None and maneuver.id not in turn.only:
        yield f"the Wait was for {find_maneuver(game, turn.only[0]).label}"
    if reason := why_too_late(figure, maneuver):
        yield reason
    if maneuver.increased == (DefenseKind.BLOCK,) and not shield_of(figure):
        yield "it takes a shield"
    if maneuver.increased == (DefenseKind.PARRY,) and all(
        mode.parry is None for _, mode in wielded(figure)
    ):
        yield "it has nothing to parry with"
    yield from MANEUVER_BARS.all(game, (figure, maneuver))
    if maneuver.bar and (reason := maneuver.bar(game, figure)):
        yield reason


def why_too_late(figure: Figure, maneuver: Maneuver) -> str | None:
    """Returns why it is too late for a maneuver that gives up a defense already made, or None."""
    for made in defenses_made(figure):
        if (kind := made.partition(":")[0]) not in maneuver.defenses:
            return f"{figure.name} has already had to {kind}"
    if figure.has(RETREATED) and not maneuver.retreats:
        return f"{figure.name} has already retreated"
    return None


def why_not_allowed(game: Game, maneuver: Maneuver, path: Path | None = None) -> str | None:
    """Returns why the acting figure cannot take a maneuver with a path, or with its own."""
    path = game.turn.path if path is None else path
    if (reason := barred(game, maneuver)) or not path:
        return reason
    return why_too_far(game.state, allowance_for(game, acting(game), maneuver), game.turn, path)


def choices_for(game: Game, maneuver: Maneuver) -> tuple[Option, ...]:
    return tuple(maneuver.choices(game, acting(game))) if maneuver.choices else ()


def blows_of(figure: Figure, maneuver: Maneuver) -> tuple[Blow, ...]:
    extra = figure.sheet.extra_attacks
    if extra and any(not blow.feint for blow in maneuver.blows):
        return maneuver.blows + (Blow(),) * extra
    return maneuver.blows


def commit(game: Game, maneuver: Maneuver, *, acted: bool) -> None:
    """Makes a maneuver this turn's. Once it has been acted on, it cannot be changed."""
    turn, figure = game.turn, acting(game)
    if turn.acted:
        return
    game.change_turn(
        maneuver=maneuver.id,
        acted=acted,
        moved_before_acting=len(turn.path) if acted else 0,
        blows=blows_of(figure, maneuver),
    )
    if figure.maneuver != maneuver.id:
        game.emit(ManeuverChanged(figure=figure.id, maneuver=maneuver.id, turns=figure.turns))
    if maneuver.defenses:
        game.remove_effects(figure.id, WIDE_OPEN)
    elif not figure.has(WIDE_OPEN):
        game.add_effect(figure.id, WIDE_OPEN.make({}, ends=figure.until_next_turn()))
    if acted and turn.only is not None:
        WAITING.end(game, figure.id)


def turn_lost(game: Game, figure_id: str) -> str | None:
    """Returns a sentence saying why a figure cannot go on with its turn, or None if it can."""
    figure = game[figure_id]
    if figure_id not in game.state.figures or game.state.actor is not figure:
        return f"It is no longer {figure.name}’s turn."
    reason = incapacity(figure)
    return f"{reason}, and can do no more this turn." if reason else None


def exert(game: Game, figure_id: str) -> Procedure[None]:
    """Makes any roll that a figure owes before it acts, such as to stay conscious."""
    yield from EXERTING.run(game, figure_id)
    game.recheck()


class ChooseManeuver(Command):
    """Chooses the acting figure's maneuver. `choice` says what to ready, evaluate or become."""

    kind = "maneuver"
    maneuver: str
    choice: str = ""

    def run(self, game: Game) -> Procedure[None]:
        figure = acting(game)
        maneuver = next((m for m in maneuvers(game) if m.id == self.maneuver), None)
        if maneuver is None:
            known = ", ".join(repr(m.id) for m in maneuvers(game))
            raise Refused(f"The rules in force have no maneuver {self.maneuver!r}, only {known}.")
        if game.turn.acted:
            raise Refused(f"{figure.name} has already acted this turn.")
        if reason := why_not_allowed(game, maneuver):
            raise Refused(f"No {maneuver.label}: {reason}.")
        if maneuver.perform is None:
            commit(game, maneuver, acted=False)
            # A Move gets its own sentence when the figure moves.
            if maneuver.id != MOVE.id:
                game.note(
                    f"{figure.name} chooses {maneuver.label}.",
                    figure.id,
                    for_npc=f"{figure.name} chooses {maneuver.name}.",
                )
            return
        if maneuver.choices:
            option = find_option(maneuver.choices(game, figure), self.choice)
            if option.reason:
                raise Refused(f"{option.label}: {option.reason}.")
        chosen_in = game.state
        with game.requiring(lambda: turn_lost(game, figure.id)):
            yield from exert(game, figure.id)
            # The GM may have changed things during that roll.
            if game.state is chosen_in or self._is_offered(game, maneuver):
                commit(game, maneuver, acted=True)
                yield from maneuver.perform(game, figure.id, self.choice) or ()

    def _is_offered(self, game: Game, maneuver: Maneuver) -> bool:
        offered = {option.id for option in choices_for(game, maneuver) if not option.reason}
        return self.choice in offered or not maneuver.choices
