"""What ending the present turn would do."""

from passado.combat.planning.choose_maneuver import incapacity
from passado.engine.game import Game
from passado.views.spells import goes_on_casting


def wastes_turn(game: Game) -> bool:
    """Returns whether the acting figure could act, and has neither moved nor chosen a maneuver."""
    actor = game.state.actor
    if actor is None or game.turn.maneuver or game.turn.path:
        return False
    return not (incapacity(actor) or goes_on_casting(game))


def end_turn_label(game: Game) -> str:
    """Returns the label of the button that ends the turn."""
    turn = game.state.turn
    if turn and turn.only is not None:
        return "Go on without acting" if wastes_turn(game) else "Hand the turn back"
    if goes_on_casting(game):
        return "Go on casting"
    return "Pass the turn" if wastes_turn(game) else "End turn"
