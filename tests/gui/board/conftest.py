import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from fake_board import FakeHost
from passado_gui.board.view import BoardView

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Table:
    """A board in front of a fake host, and a hand on its mouse."""

    def __init__(self, state):
        self.host = FakeHost(state)
        self.view = BoardView(self.host)
        self.scene = self.view.scene()
        self.calls = self.host.calls
        self.view.resize(900, 800)
        self.show(state, animate=False)
        self.view.show()

    def show(self, state, **how):
        self.host.state = state
        self.view.show_state(state, **how)

    def point(self, place):
        """A place is a hex, or a point in the viewport."""
        return self.view.point_of(place) if isinstance(place, tuple) else place

    def click(self, place, keys=PLAIN, button=LEFT):
        QTest.mouseClick(self.view.viewport(), button, keys, self.point(place))

    def hold(self, start, *places, keys=PLAIN):
        QTest.mousePress(self.view.viewport(), LEFT, keys, self.point(start))
        self.move(*places)

    def move(self, *places):
        for place in places:
            QTest.mouseMove(self.view.viewport(), self.point(place))

    def release(self, place, keys=PLAIN):
        QTest.mouseRelease(self.view.viewport(), LEFT, keys, self.point(place))

    def drag(self, *places, keys=PLAIN):
        self.hold(*places, keys=keys)
        self.release(places[-1], keys)

    def picture(self):
        return self.view.viewport().grab().toImage()

    def color(self, place):
        return self.picture().pixelColor(self.point(place))


@pytest.fixture
def table(qtbot):
    def lay(state):
        laid = Table(state)
        qtbot.addWidget(laid.view)
        qtbot.waitExposed(laid.view)
        return laid

    return lay
