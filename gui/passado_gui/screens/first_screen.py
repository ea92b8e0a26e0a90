"""What the window shows while no fight is open."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import ceil

from PySide6.QtCore import QMargins, Qt, Signal
from PySide6.QtGui import QFont, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from passado.example_index import ExampleSummary
from passado.storage import RecentFight
from passado_gui.faults import paints
from passado_gui.screens.first_screen_cards import ExampleCard, RecentCard
from passado_gui.widgets.basic import button, label
from passado_gui.widgets.style import text_font

_WIDEST = 1560
_TALLEST = 820
_MARGIN = 36
_SIDE_WIDTH = 316
_GAP = 14
_NARROWEST_CARD = 230


class FirstScreen(QFrame):
    new_requested = Signal()
    open_requested = Signal()
    example_chosen = Signal(str)
    recent_chosen = Signal(object)
    """Emitted with the chosen fight's `Path`."""
    painted = Signal()
    """Emitted when new examples are first drawn, still without their pictures."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("role", "panel")
        self._new = button("New fight", "main")
        self._new.clicked.connect(self.new_requested)
        self._open = button("Open…")
        self._open.clicked.connect(self.open_requested)
        self._error = label(role="bad", wrap=True)
        self._error.hide()
        self._no_recent = label("Fights save themselves, and will wait here.", "muted", wrap=True)
        self._recent: list[RecentCard] = []
        self._recent_column = QVBoxLayout()
        self._recent_column.setSpacing(6)
        self._recent_column.addWidget(self._no_recent)
        self._gallery = _Gallery()
        self._unseen = False
        self.setFocusProxy(self._new)

        examples = QVBoxLayout()
        examples.setSpacing(10)
        examples.addWidget(label("Example fights", "heading"))
        examples.addWidget(self._gallery)
        columns = QHBoxLayout()
        columns.setSpacing(_MARGIN)
        columns.addWidget(self._side())
        columns.addLayout(examples, 1)
        self._page = QVBoxLayout(self)
        # The margins grow with the window, and must not then keep it from shrinking.
        self._page.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setMinimumSize(720, 420)
        self._page.addLayout(columns, 1)
        self._page.addWidget(self._error)

    def show_examples(self, entries: Sequence[ExampleSummary]) -> None:
        """Shows a card for each example. The pictures stay blank until `pictures` draws them."""
        cards = [ExampleCard(entry) for entry in entries]
        for card in cards:
            card.clicked.connect(partial(self.example_chosen.emit, card.name))
        self._gallery.show_cards(cards)
        self._unseen = True
        self.update()
        self._order_tabs()

    def pictures(self) -> Iterator[None]:
        """Draws the examples' maps in short steps, for as long as they are on show."""
        from passado.examples import example
        from passado_gui.board.paint.still_picture import map_picture, prepare_picture

        for card in self._gallery.cards:
            yield
            if not self.isVisible():
                return
            state = example(card.name).state
            yield
            yield from prepare_picture(
                state, card.picture.pixels.width(), card.picture.pixels.height()
            )
            card.picture.draw_with(partial(map_picture, state))

    def show_recent(self, fights: Sequence[RecentFight]) -> None:
        _discard(self._recent, self._recent_column)
        self._recent = [RecentCard(fight) for fight in fights]
        for card, fight in zip(self._recent, fights, strict=True):
            card.clicked.connect(partial(self.recent_chosen.emit, fight.path))
            self._recent_column.addWidget(card)
        self._no_recent.setVisible(not fights)
        self._order_tabs()

    def say(self, text: str) -> None:
        """Shows what went wrong. An empty text takes the line away."""
        self._error.setText(text)
        self._error.setVisible(bool(text))

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._unseen:
            self._unseen = False
            self.painted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        across = max(_MARGIN, (self.width() - _WIDEST) // 2)
        down = max(_MARGIN - 8, (self.height() - _TALLEST) // 2)
        self._page.setContentsMargins(QMargins(across, down, across, down))

    def _side(self) -> QWidget:
        name = label("Passado")
        name.setFont(text_font(40, QFont.Weight.Bold))
        pitch = label("A battle map that does the arithmetic.", "muted")
        pitch.setFont(text_font(15))
        actions = QHBoxLayout()
        actions.setSpacing(8)
        for action, share in ((self._new, 3), (self._open, 2)):
            action.setAutoDefault(True)
            action.setFixedHeight(42)
            actions.addWidget(action, share)

        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(name)
        column.addWidget(pitch)
        column.addSpacing(22)
        column.addLayout(actions)
        column.addSpacing(30)
        column.addWidget(label("Recent fights", "heading"))
        column.addSpacing(10)
        column.addWidget(_Scrolling(self._recent_column), 1)
        return side

    def _order_tabs(self) -> None:
        for first, second in pairwise([self._new, self._open, *self._recent, *self._gallery.cards]):
            QWidget.setTabOrder(first, second)


class _Scrolling(QScrollArea):
    """A layout that scrolls up and down when it must."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setAlignment(Qt.AlignmentFlag.AlignTop)
        content = QWidget()
        content.setLayout(layout)
        self.setWidget(content)
        content.setAutoFillBackground(False)


class _Gallery(_Scrolling):
    """Cards in as many columns as suit their number, with pictures as tall as there is room for."""

    def __init__(self) -> None:
        self._grid = QGridLayout()
        self._grid.setSpacing(_GAP)
        self.cards: list[ExampleCard] = []
        super().__init__(self._grid)

    def show_cards(self, cards: list[ExampleCard]) -> None:
        _discard(self.cards, self._grid)
        self.cards = cards
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        if not self.cards:
            return
        # Always leave room for the scroll bar, or showing it could make it unneeded, and loop.
        across = self.width() - self.verticalScrollBar().sizeHint().width() + _GAP
        fitting = max(across // (_NARROWEST_CARD + _GAP), 1)
        columns = min(fitting, 2 if len(self.cards) in (2, 4) else 3)
        for place, card in enumerate(self.cards):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(place, columns))
        for column in range(3):
            self._grid.setColumnStretch(column, 1 if column < columns else 0)
        width = across // columns - _GAP
        words = max(card.height_of_words(width) for card in self.cards)
        room = (self.height() + _GAP) // ceil(len(self.cards) / columns) - _GAP - words
        for card in self.cards:
            card.set_heights(min(max(room, width * 2 // 5), width), words)


def _discard(widgets: Sequence[QWidget], layout: QLayout) -> None:
    # One of them may be in the middle of being clicked.
    for widget in widgets:
        layout.removeWidget(widget)
        widget.hide()
        widget.deleteLater()
