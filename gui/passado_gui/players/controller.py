"""The GM's side of the player window. Until the players' view is wanted, none is worked out."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QCursor

from passado.combat.gm.fog import Reveal
from passado.combat.sequence.party import ChooseViewpoint, Party
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.battlefield import Veil
from passado.views.party import shared_sight, side_choices
from passado_gui.board import grid
from passado_gui.board.view import BoardView
from passado_gui.panels.map_tools.palette import Palette
from passado_gui.state.controller import Controller
from passado_gui.widgets.form import Form, FormEntry

if TYPE_CHECKING:
    from passado.player_view.party_memory import PartyMemory
    from passado_gui.players.window import PlayerWindow


class PlayersController(QObject):
    """Opens and updates the player window, which is given only a `View` and never the fight."""

    asked = Signal(object)
    """Emitted with a `Form` that asks whose view to show."""
    warned = Signal(str)
    """Emitted with a warning about whose sight the players share, or with "" to clear it."""

    def __init__(self, controller: Controller, board: BoardView, tools: Palette) -> None:
        super().__init__(board)
        self._controller, self._board, self._tools = controller, board, tools
        self.window: PlayerWindow | None = None
        self._memory: PartyMemory | None = None
        self.shading = False
        self._has_asked = False
        controller.changed.connect(self._refresh)
        controller.opened.connect(self._opened)
        tools.brush_changed.connect(self._tool_changed)
        tools.veil_requested.connect(self.set_fog_everywhere)
        tools.players_requested.connect(self.open)

    @property
    def showing(self) -> bool:
        return self.window is not None and self.window.isVisible()

    def open(self) -> None:
        self._once_view_is_known(self._show)

    def _once_view_is_known(self, show: Callable[[], None]) -> None:
        """Shows the window, after asking whose view it is to have if nothing says so."""
        if self._view_is_unknown and not self.showing:
            # The window would be black, and on one screen would cover the question.
            self._ask_whose_view(show)
        else:
            show()

    @property
    def _view_is_unknown(self) -> bool:
        state = self._controller.fight.state
        return bool(state.figures) and not Party.of(state).exists

    def _show(self) -> None:
        from passado_gui.players.window import PlayerWindow

        if self.window is None:
            self.window = PlayerWindow()
            self.window.closed.connect(lambda: self.warned.emit(""))
        if not self.window.isVisible():
            self.window.open_beside(self._board.screen())
        self.window.raise_()
        self._has_asked = False
        self._refresh(False)

    def close(self) -> None:
        if self.window:
            self.window.close()

    def switch(self) -> None:
        if self.showing:
            self.close()
        else:
            self.open()

    def switch_full_screen(self) -> None:
        self._once_view_is_known(self._switch_full_screen)

    def _switch_full_screen(self) -> None:
        self._show()
        assert self.window
        self.window.switch_full_screen()

    def switch_shading(self) -> None:
        self.shading = not self.shading
        self._refresh(False)

    def _ask_whose_view(self, then: Callable[[], None] | None = None) -> None:
        controller = self._controller

        def choose(side: str) -> bool:
            if not side:
                raise Refused("Choose a side.")
            chosen = controller.do(ChooseViewpoint(side=side))
            if chosen and then:
                then()
            return chosen

        sides = FormEntry("Side", choices={"": "Choose…", **side_choices(controller.fight.state)})
        remark = "Tick “Player character” for the heroes to show their HP and rolls too."
        self.asked.emit(Form("Whose view do the players get?", (sides,), choose, "Show", remark))

    def set_fog_everywhere(self, veil: Veil) -> None:
        self._controller.do(Reveal(veil=veil))

    def ping_at_pointer(self) -> None:
        viewport = self._board.viewport()
        point = viewport.mapFromGlobal(QCursor.pos())
        if viewport.underMouse() and viewport.rect().contains(point):
            self.ping(grid.hex_at(self._board.mapToScene(point)))
        else:
            self._tools.use("play")
            self._controller.await_hex("Click the spot to ping.", self.ping)

    def ping(self, at: Hex) -> bool:
        self._board.ping(at)
        if self.window and self.showing:
            self.window.map.ping(at)
        return True

    def _opened(self) -> None:
        self._memory, self._has_asked = None, False
        self.warned.emit("")
        if self.window:
            self.window.map.reset_camera()

    def _tool_changed(self) -> None:
        self._refresh(False)

    def _refresh(self, animate: bool) -> None:
        controller = self._controller
        shaded = (self.shading or self._tools.tool == "fog") and controller.past is None
        self.warned.emit(shared_sight(controller.fight.state) if self.showing else "")
        if not (shaded or self.showing):
            self._board.show_fog(None)
            return
        unknown = self._view_is_unknown
        if unknown and not self._has_asked:
            self._ask_whose_view()
            self._has_asked = True
        self._has_asked &= unknown
        from passado.player_view.party_memory import PartyMemory

        # Only the history is used, so previews and looks at the past never reach the players.
        memory = self._memory = self._memory or PartyMemory()
        memory.follow(controller.fight.history)
        self._board.show_fog(memory.view.state if shaded else None)
        if self.window and self.showing:
            self.window.show_view(memory.view, memory.log, animate=animate)
