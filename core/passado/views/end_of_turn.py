"""What ending the present turn would do."""

from passado.combat.base.hooks import TURN_CLOSING
from passado.combat.planning.choose_maneuver import incapacity
from passado.engine.game import Game
from passado.views.spells import goes_on_casting


def _is_untouched(game: Game) -> bool:
    actor = game.state.actor
    return bool(actor and not (game.turn.maneuver or game.turn.path or incapacity(actor)))


def _goes_on(game: Game) -> bool:
    """Returns whether ending the turn would spend it on a task under way, such as a potion."""
    trial = game.scratch(quiet=True)
    question = next(TURN_CLOSING.run(trial, game.turn.figure), None)
    return question is not None or trial.state.turns != game.state.turns


def wastes_turn(game: Game) -> bool:
    """Returns whether the acting figure could act, and ending its turn would leave it idle."""
    return _is_untouched(game) and not (goes_on_casting(game) or _goes_on(game))


def end_turn_label(game: Game) -> str:
    """Returns the label of the button that ends the turn."""
    turn = game.state.turn
    if turn and turn.only is not None:
        return "Go on without acting" if wastes_turn(game) else "Hand the turn back"
    if goes_on_casting(game):
        return "Go on casting"
    if not _is_untouched(game):
        return "End turn"
    return "Go on with it" if _goes_on(game) else "Pass the turn"
