"""Offers a turn for an NPC, and plays it when the GM accepts."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QObject

from passado.model.sheet import MOST_EXTRA_ATTACKS
from passado.model.state import State
from passado.tactics import Suggestion, suggest
from passado_gui.board.overlays.suggestion import SuggestionView
from passado_gui.board.view import BoardView
from passado_gui.state.controller import Controller
from passado_gui.state.idle_worker import IdleWorker

_MOST_SUGGESTIONS = 2 * MOST_EXTRA_ATTACKS + 10
"""The most suggestions played in one turn: more than its moves and attacks could need."""


@dataclass(frozen=True)
class _Accepted:
    """A turn that stopped at a question, and goes on once that is answered."""

    turn: tuple[str, int, int]
    step: int


def _turn_of(state: State) -> tuple[str, int, int] | None:
    return (state.actor.id, state.actor.turns, len(state.turns)) if state.actor else None


class SuggestionController(QObject):
    def __init__(self, controller: Controller, board: BoardView) -> None:
        super().__init__(board)
        self._controller = controller
        self.view = SuggestionView(board, self.accept)
        board.hud.bar = self.view.bar
        self.view.bar_placed.connect(board.hud.arrange)
        self.automatic = True
        """Whether an NPC gets a suggestion without the GM's asking."""
        self.idle_worker, self._resuming = IdleWorker(self, pause=25), IdleWorker(self, pause=0)
        self._cached: tuple[State, Suggestion | None] | None = None
        self._asked: State | None = None
        self._accepted: _Accepted | None = None
        controller.changed.connect(self.refresh)
        controller.opened.connect(lambda: setattr(self, "_accepted", None))

    @property
    def _open(self) -> bool:
        """Returns whether somebody has a turn to play, and nothing else needs settling first."""
        controller = self._controller
        busy = (
            controller.question
            or controller.attack
            or controller.cast
            or controller.past is not None
        )
        return controller.state.actor is not None and not busy and not controller.decided

    @property
    def _offered(self) -> bool:
        state = self._controller.state
        return bool(state.actor and ((self.automatic and state.actor.npc) or self._asked is state))

    def _suggestion(self) -> Suggestion | None:
        state = self._controller.state
        if self._cached is None or self._cached[0] is not state:
            self._cached = state, suggest(self._controller.game)
        return self._cached[1]

    def refresh(self) -> None:
        self.withdraw()
        controller, accepted = self._controller, self._accepted
        if accepted and controller.fight.history.head < accepted.step:
            self._accepted = None
        elif accepted and not controller.fight.question:
            # Resume from the event loop, and not inside the step that answered the question.
            self._resuming.begin(self._resume(accepted))
            return
        if self._open and self._offered:
            self.idle_worker.begin(self._offer())

    def withdraw(self) -> None:
        self.idle_worker.begin(None)
        self.view.clear()

    def _offer(self) -> Iterator[None]:
        if suggestion := self._suggestion():
            yield
            self.view.show(self._controller.state, suggestion)

    def accept(self) -> None:
        """Plays the turn on offer, asks for one, or ends a turn that has nothing left to play."""
        self._resuming.finish()
        controller = self._controller
        if not self._open:
            why = "First settle the open question." if controller.question else None
            controller.said.emit(why or "There is no turn to suggest just now.")
        elif self._suggestion() is None:
            controller.end_played_turn()
        elif self._offered:
            self._play()
        else:
            self._asked = controller.state
            self.refresh()

    def _resume(self, accepted: _Accepted) -> Iterator[None]:
        if self._accepted is accepted:
            self._accepted = None
            if _turn_of(self._controller.state) == accepted.turn:
                self._play()
            else:
                self.refresh()
        yield

    def _play(self) -> None:
        """Follows suggestions until none is left or a question is asked. The GM ends the turn."""
        controller = self._controller
        turn, result = _turn_of(controller.state), None
        assert turn
        for _ in range(_MOST_SUGGESTIONS):
            if (suggestion := self._suggestion()) is None:
                break
            result = controller.result or result
            if not all(map(controller.do, suggestion.commands)):
                return
            if controller.question:
                self._accepted = _Accepted(turn, controller.fight.history.head)
            if controller.question or _turn_of(controller.state) != turn:
                break
        if result and not (controller.result or controller.question):
            # A step after the attack has closed its card before the GM could read it.
            controller.said.emit(result.headline.text)
