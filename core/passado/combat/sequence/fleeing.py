"""Leaving the fight on purpose: off the edge of the map, or by surrendering."""

from passado.combat.base.maneuver import MOVE
from passado.combat.body.held_items import drop_held
from passado.combat.body.holds import end_broken_holds, why_held_in_place
from passado.combat.body.steeds import is_steed
from passado.combat.maneuvers.move import Move
from passado.combat.movement.flying import FLYING
from passado.combat.planning.choose_maneuver import acting, commit, incapacity
from passado.combat.planning.flight_planner import WalkOrFly
from passado.combat.planning.move_planner import HALTED, Planner
from passado.combat.sequence.turns import leave_turn, leave_turns
from passado.combat.space.ledges import wall_on
from passado.combat.space.occupancy import place
from passado.conditions.close_combat import CLOSE
from passado.conditions.definition import end_effects
from passado.conditions.fled import FLED, SURRENDERED
from passado.conditions.registry import ends_with_fighting
from passado.engine.command import Command, FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.hooks import Notify
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.battlefield import Battlefield
from passado.model.figure import Figure, Morale, Posture
from passado.model.route import Gait
from passado.model.state import State

_EXITS_TRIED = 5
_FARTHEST_EXIT = 12

LEAVES_MAP = Notify[str](lambda figure_id: figure_id)
"""Runs when a figure has fled, for whatever goes with it."""


def is_exit(field: Battlefield, at: Hex) -> bool:
    """Returns whether a hex is at the edge of the map, with no wall on the way out."""
    ways = enumerate(at.neighbors())
    return at in field and any(to not in field and not wall_on(field, at, way) for way, to in ways)


def exit_toward(moves: WalkOrFly, field: Battlefield, goal: Hex, gait: Gait) -> Hex | None:
    """Returns the exit for a move to a hex off the map: the nearest to it that can be reached.

    If none can, it returns the nearest all the same, or None if the hex is far from the map.
    """
    exits = (at for at in goal.within(_FARTHEST_EXIT) if is_exit(field, at))
    nearest = sorted(exits, key=lambda at: (at.distance(goal), at))[:_EXITS_TRIED]
    reached = (at for at in nearest if not moves.plan([at], gait, None, None)[1].refusal)
    return next(reached, nearest[0] if nearest else None)


def _fighters(state: State, side: str) -> list[Figure]:
    return [f for f in state.figures.values() if f.side == side and not is_steed(state, f)]


def aims_to_escape(state: State, side: str) -> bool:
    """Returns whether escape is the aim of everyone on a side."""
    fighters = _fighters(state, side)
    return bool(fighters) and all(f.tag.morale is Morale.ESCAPES for f in fighters)


def side_that_escaped(state: State) -> str | None:
    """Returns a side whose aim was to escape, and all of whom have fled, or None."""
    sides = dict.fromkeys(f.side for f in state.figures.values() if f.fled)
    gone = (side for side in sides if all(f.fled for f in _fighters(state, side)))
    return next((side for side in gone if aims_to_escape(state, side)), None)


def leave_map(game: Game, figure_id: str) -> None:
    """Marks a figure as fled. The caller logs it, and ends any turn that it is taking."""
    end_effects(game, figure_id, lambda e: ends_with_fighting(e) or e.kind in (FLYING.id, CLOSE.id))
    place(game, figure_id, altitude=0)
    game.add_effect(figure_id, FLED.make({}))
    end_broken_holds(game)
    LEAVES_MAP.run(game, figure_id)
    if (partner := game[figure_id].partner) and not game[partner].fled:
        leave_map(game, partner)


class Flee(Command):
    """Takes the acting figure off the map from a hex at its edge, and ends its turn."""

    kind = "flee"
    toward: Hex | None = None
    """A hex off the map. The figure first moves by the rules to the edge nearest that."""
    gait: Gait = Gait.CHEAPEST

    def run(self, game: Game) -> Procedure[None]:
        figure, field = acting(game), game.state.battlefield
        if why := incapacity(figure) or why_held_in_place(game.state, figure):
            raise Refused(f"{why}.")
        planner = Planner(game)
        edge = (
            exit_toward(WalkOrFly(planner), field, self.toward, self.gait)
            if self.toward
            else figure.hex
        )
        if edge is None or not is_exit(field, edge):
            raise Refused(f"{figure.name} can flee only from a hex at the edge of the map.")
        if edge != figure.hex:
            yield from Move(waypoints=(edge,), gait=self.gait).procedure(game)
        elif planner.why_immobile:
            raise Refused(f"{planner.why_immobile}.")
        now = game[figure.id]
        if game.state.actor is now and now.hex == edge and HALTED not in game.turn.used:
            if game.turn.maneuver is None:
                commit(game, MOVE, acted=False)
            deed = "rides" if now.mount else "gets"
            game.note(f"{figure.name} {deed} away off the map.", figure.id)
            leave_map(game, figure.id)
            yield from leave_turn(game)


class Surrender(FigureCommand):
    """Has a figure drop what it holds and leave the fight where it is, at any time."""

    kind = "surrender"

    def run(self, game: Game) -> Procedure[None]:
        figure, was_acting = self.subject(game), game.state.actor is self.subject(game)
        if figure.out:
            raise Refused(f"{figure.name} is already out of the fight.")
        game.note(f"{figure.name} surrenders.", figure.id, kind="condition")
        drop_held(game, figure.id)
        end_effects(game, figure.id, lambda e: ends_with_fighting(e) or e.kind == FLYING.id)
        posture = Posture.KNEELING if figure.posture.upright else None
        place(game, figure.id, posture=posture, altitude=0)
        game.add_effect(figure.id, SURRENDERED.make({}))
        end_broken_holds(game)
        if was_acting:
            yield from leave_turn(game)
        else:
            leave_turns(game, [figure.id])
