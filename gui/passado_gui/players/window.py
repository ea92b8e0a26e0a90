"""The window that faces the players. It never holds the fight, only their view of it."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QApplication, QWidget

from passado.model.events import Note
from passado.player_view.party_memory import View
from passado_gui.players.log import PublicLog
from passado_gui.players.map import PlayerMap
from passado_gui.players.order import Order

_DESIGNED_FOR = QSize(1280, 720)
_LEAST_SCALE = 0.7


class PlayerWindow(QWidget):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view = View()
        self.order, self.map, self.log = Order(), PlayerMap(), PublicLog()
        for part in (self.order, self.map, self.log):
            part.setParent(self)
        self.setWindowTitle("Passado – players")
        self.setMinimumSize(640, 360)
        # The GM's keys must go on reaching the GM's window.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)

    def open_beside(self, gm_screen: QScreen) -> None:
        """Shows the window full screen on another screen if there is one, or else on the GM's."""
        other = next((screen for screen in QApplication.screens() if screen is not gm_screen), None)
        screen = other or gm_screen
        room = screen.availableGeometry()
        self.setScreen(screen)
        self.resize(_DESIGNED_FOR.boundedTo(room.size() * 0.8))
        self.move(room.center() - self.rect().center())
        if other:
            self.showFullScreen()
        else:
            self.showNormal()

    def switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def show_view(self, view: View, log: Sequence[Note], *, animate: bool) -> None:
        if view is not self.view:
            self.view = view
            self.map.show_view(view, animate=animate)
            self.order.show_state(view.state)
            self.log.show_lines(view, log)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Scales everything with the window, which may be read from across a room."""
        scale = min(self.width() / _DESIGNED_FOR.width(), self.height() / _DESIGNED_FOR.height())
        self.order.set_scale(max(scale, _LEAST_SCALE))
        self.log.set_scale(max(scale, _LEAST_SCALE))
        # A layout would not take in these new sizes while the window is first being shown.
        top, left = self.order.height(), self.width() - self.log.width()
        self.order.resize(self.width(), top)
        self.map.setGeometry(0, top, left, self.height() - top)
        self.log.setGeometry(left, top, self.log.width(), self.height() - top)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.switch_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_F11 or (key == Qt.Key.Key_Escape and self.isFullScreen()):
            self.switch_full_screen()
        elif key == Qt.Key.Key_F9:
            self.close()
        elif key == Qt.Key.Key_Z:
            self.map.fit()
