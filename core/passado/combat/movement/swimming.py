"""Swimming: deep water is crossed at water Move, after a roll on getting into it."""

from typing import TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import EACH_SECOND
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for
from passado.combat.body.body_types import anatomy
from passado.combat.body.skills import skill_target
from passado.combat.movement.modes import Costs, MovementMode
from passado.combat.space.occupancy import barrier
from passado.conditions.definition import Badge, ConditionDef, end_effect
from passado.engine.game import Game, Procedure
from passado.engine.hooks import Adjust
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.state import State
from passado.model.target import Target

_SECONDS_BETWEEN_TRIES = 5

AT_HOME_IN_WATER = Adjust[Figure, bool](lambda figure: figure)
"""Whether a figure swims at its full Basic Move, and with no roll."""


def water_move(game: Game, figure: Figure) -> int:
    figure = game.state.carrier(figure)
    basic = figure.sheet.basic_move
    return basic if AT_HOME_IN_WATER.apply(game, figure, False) else max(1, basic // 5)


def is_swimming(state: State, figure: Figure) -> bool:
    return not figure.altitude and state.battlefield.at(figure.hex) is Terrain.DEEP_WATER


class Swimming(MovementMode):
    def stride(self, at: Hex, to: Hex) -> Costs | None:
        if self.field.at(to) is not Terrain.DEEP_WATER or barrier(self.state, at, to):
            return None
        return (self.least_cost(),) * 2

    def least_cost(self) -> float:
        game, figure = self.mover.game, self.mover.figure
        cost = self.mover.all_points / (max(1, water_move(game, figure)) if game and figure else 1)
        # Rounded down, so that a full water Move never comes to a hair over the allowance.
        return int(100 * cost) / 100


def swimming_target(game: Game, figure: Figure, *, by_choice: bool) -> Target | None:
    """Returns the roll to keep afloat, or None for a figure that needs none."""
    figure = game.state.carrier(figure)
    if AT_HOME_IN_WATER.apply(game, figure, False) or not anatomy(game, figure).breathes:
        return None
    target = skill_target(game, figure, "Swimming", Purpose.REACTION)
    target = target.plus(3 if by_choice else 0, "by choice")
    return target.plus(-2 * figure.sheet.encumbrance, "encumbrance")


def keep_afloat(game: Game, figure_id: str, *, by_choice: bool) -> Procedure[None]:
    """Makes the Swimming roll of a figure in deep water. Failure costs 1 FP, and it rolls again."""
    figure, edition = game.state.carrier(game[figure_id]), EDITION.of(game)
    figure_id = figure.id
    target = swimming_target(game, figure, by_choice=by_choice)
    if target is None:
        return
    if not figure.out:
        roll = yield from roll_for(game, figure_id, "swim", "to keep afloat", lambda _: target)
        result = "keeps afloat" if roll.success else "swallows water"
        game.note(f"{figure.name} {result}.", figure_id, roll)
        if roll.success:
            FLOUNDERING.end(game, figure_id)
            return
    due = game.state.round + _SECONDS_BETWEEN_TRIES
    game.add_effect(figure_id, FLOUNDERING.make({"due": due}))
    game.note(f"{figure.name} loses 1 {edition.words.fp} in the water.", figure_id, for_npc="")
    yield from edition.tire(game, figure_id, 1)


class NextTry(TypedDict):
    due: int


def _try_again(effect: Effect, game: Game, figure: Figure) -> Procedure[None]:
    if not is_swimming(game.state, figure):
        end_effect(game, figure.id, effect, logged=True)
    elif game.state.round >= FLOUNDERING.read(effect)["due"]:
        yield from keep_afloat(game, figure.id, by_choice=False)


FLOUNDERING = ConditionDef(
    "floundering",
    NextTry,
    label="floundering",
    visible=True,
    badge=Badge("afflicted", rank=40),
    hooks=(EACH_SECOND.own(_try_again),),
)
