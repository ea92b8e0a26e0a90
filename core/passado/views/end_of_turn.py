"""What ending the present turn would do."""

from passado.combat.base.hooks import TURN_CLOSING
from passado.combat.planning.choose_maneuver import incapacity
from passado.engine.game import Game
from passado.views.spells import goes_on_casting


def _is_unspent(game: Game) -> bool:
    """Returns whether the acting figure has at most turned, or chosen an attack and made none."""
    actor = game.state.actor
    if actor is None or incapacity(actor):
        return False
    if game.turn.maneuver:
        return bool(game.turn.blows) and not game.turn.acted
    return all(stride.kind == "turn" for stride in game.turn.path)


def _goes_on(game: Game) -> bool:
    """Returns whether ending the turn would spend it on a task under way, such as a potion."""
    trial = game.scratch(quiet=True)
    question = next(TURN_CLOSING.run(trial, game.turn.figure), None)
    return question is not None or trial.state.turns != game.state.turns


def wastes_turn(game: Game) -> bool:
    """Returns whether the acting figure could act, and ending its turn would leave it idle."""
    return _is_unspent(game) and not (goes_on_casting(game) or _goes_on(game))


def end_turn_label(game: Game) -> str:
    """Returns the label of the button that ends the turn."""
    turn = game.state.turn
    if turn and turn.only is not None:
        return "Go on without acting" if wastes_turn(game) else "Hand the turn back"
    if goes_on_casting(game):
        return "Go on casting"
    if not _is_unspent(game):
        return "End turn"
    if _goes_on(game):
        return "Go on with it"
    if game.turn.maneuver:
        return "End turn without attacking"
    return "End turn without acting" if game.turn.path else "Pass the turn"
