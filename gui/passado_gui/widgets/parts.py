"""The layouts and small controls that panels and dialogs are built from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPainterPath,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLayoutItem,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from passado.engine.command import Action
from passado.wording import capitalized
from passado_gui.faults import paints
from passado_gui.widgets.basic import (
    ButtonRole,
    LabelRole,
    frame,
    label,
    no_mnemonic,
    plain_tip,
    with_no_break_spaces,
)
from passado_gui.widgets.eliding import Button, CheckBox, Line, LineEdit, RadioButton
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import theme

L = TypeVar("L", bound=QBoxLayout)
B = TypeVar("B", bound=QAbstractButton)


def _filled(layout: L, parts: Sequence[QWidget | QLayout | None], spacing: int) -> L:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if isinstance(part, QLayout):
            layout.addLayout(part)
        elif part is None:
            layout.addStretch()
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QLayout | None, spacing: int = 6) -> QHBoxLayout:
    """Returns a horizontal layout of parts, in which None is a stretch."""
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: QWidget | QLayout | None, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def as_widget(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def text(words: str, role: LabelRole = "", size: int = 0, *, bold: bool = False) -> QLabel:
    """Returns a label that wraps, and never widens the dock."""
    widget = label(with_no_break_spaces(words), role, wrap=True)
    widget.setMinimumWidth(1)
    if size or bold:
        widget.setFont(text_font(size or 13, QFont.Weight.Bold if bold else QFont.Weight.Normal))
    return widget


def one_line(words: str, role: LabelRole = "", size: int = 0, *, bold: bool = False) -> Line:
    """Returns a label that never wraps, and is elided if it has too little room."""
    widget = Line(words, role)
    if size or bold:
        widget.setFont(text_font(size or 13, QFont.Weight.Bold if bold else QFont.Weight.Normal))
    return widget


def number_label(words: str, role: LabelRole = "", size: int = 13) -> QLabel:
    """Returns a bold, right-aligned label that does not wrap."""
    widget = text(words, role, size, bold=True)
    widget.setWordWrap(False)
    widget.setMinimumWidth(0)
    widget.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return widget


def line(name: str, value: str) -> QHBoxLayout:
    """Returns one row of a calculation: a name on the left and a value on the right."""
    layout = row(text(capitalized(name), "muted"), number_label(value))
    layout.setStretch(0, 1)
    return layout


def total(name: str, value: str, role: LabelRole = "") -> QVBoxLayout:
    rule = QFrame()
    rule.setProperty("role", "rule")
    rule.setFixedHeight(1)
    layout = row(text(name, bold=True), number_label(value, role, 26))
    layout.setStretch(0, 1)
    return column(rule, layout, spacing=2)


def heading(words: str, aside: str = "") -> QHBoxLayout:
    beside = text(aside, "muted", 11)
    beside.setAlignment(Qt.AlignmentFlag.AlignRight)
    layout = row(label(words, "heading"), beside)
    layout.setStretch(1, 1)
    return layout


def reason_tip(detail: str, reason: str | None) -> str:
    """Returns a tooltip that says what a control does, and why it is disabled."""
    return plain_tip("\n".join(filter(None, [detail, reason and f"Not now: {reason}."])))


def _wired(widget: B, name: str, words: str, act: Callable[[], object], on: bool | None) -> B:
    widget.setObjectName(name)
    widget.setAccessibleName(words.removesuffix(" ▾"))
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if on is not None:
        widget.setCheckable(True)
        widget.setChecked(on)
        # The dock is redrawn from the fight, so a control never flips by itself.
        widget.clicked.connect(lambda: widget.setChecked(on))
    widget.clicked.connect(lambda: act())
    return widget


def control(
    name: str, words: str, act: Callable[[], object], role: ButtonRole = "pill", *, on: bool = False
) -> QPushButton:
    """Returns a button that a click does not focus, so that Enter stays with the card.

    `on` lights it. What is either on or off is a `switch` instead.
    """
    widget = Button(no_mnemonic(words))
    widget.setProperty("role", role)
    return _wired(widget, name, words, act, on or None)


def switch(name: str, words: str, act: Callable[[], object], *, on: bool) -> CheckBox:
    """Returns a check box that shows `on` until it is made afresh."""
    widget = CheckBox(no_mnemonic(words))
    widget.setProperty("role", "switch")
    return _wired(widget, name, words, act, on)


def radio(name: str, words: str, act: Callable[[], object], *, on: bool) -> RadioButton:
    """Returns a radio button that shows `on` until it is made afresh."""
    widget = RadioButton(no_mnemonic(words))
    widget.setProperty("role", "switch")
    widget.setAutoExclusive(False)
    return _wired(widget, name, words, act, on)


def segments(buttons: Sequence[QPushButton], across: int = 0) -> QFrame:
    """Returns buttons of the role "segment" joined as one control, with `across` to a line."""
    grid, across = QGridLayout(), across or len(buttons)
    grid.setSpacing(1)
    grid.setContentsMargins(2, 2, 2, 2)
    for place, each in enumerate(buttons):
        each.setMinimumWidth(1)
        grid.addWidget(each, *divmod(place, across))
    joined = frame("segments")
    joined.setLayout(grid)
    return joined


def action_control(action: Action, take: Callable[[Action], object]) -> QAbstractButton:
    """Returns an action's button, or its check box if it is a switch."""
    words = f"{action.label} · {action.cost}" if action.cost else action.label
    act = partial(take, action)
    made = (
        control(action.id, words, act)
        if action.on is None
        else switch(action.id, words, act, on=action.on)
    )
    made.setEnabled(action.reason is None)
    made.setToolTip(reason_tip(action.detail, action.reason))
    return made


class Slot(QWidget):
    """Holds one widget, which is made afresh when what it shows has changed."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = column()
        self.setLayout(self._layout)
        self.content: QWidget | None = None
        self._subject: object = None

    def show_for(self, subject: object, make: Callable[[], QWidget | None]) -> None:
        """Shows `make()`, unless the current widget was made for an equal subject in this theme."""
        if self._subject == (subject, theme()):
            self.setVisible(self.content is not None)
        else:
            self.hold(make())
            self._subject = subject, theme()

    def hold(self, content: QWidget | None) -> None:
        if content is None and self.content is None and self.isHidden():
            self._subject = None
            return
        if self.content:
            self.content.hide()
            self._layout.removeWidget(self.content)
            self.content.deleteLater()
        self.content, self._subject = content, None
        if content:
            self._layout.addWidget(content)
            content.show()
        self.setVisible(content is not None)
        self.updateGeometry()


class Flow(QLayout):
    """A layout that places widgets left to right, and wraps them onto new lines."""

    def __init__(self, widgets: Sequence[QWidget], gap: int = 5) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self._sizes: list[QSize] | None = None
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def invalidate(self) -> None:
        self._sizes = None
        super().invalidate()

    def _wanted(self) -> list[QSize]:
        """Returns the size that each widget wants. Qt asks for the layout many times over."""
        if self._sizes is None or len(self._sizes) != len(self._items):
            self._sizes = [item.sizeHint() for item in self._items]
        return self._sizes

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(1, max((size.height() for size in self._wanted()), default=0))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in zip(self._items, self._places(rect.width()), strict=True):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[QRect]:
        places: list[QRect] = []
        x = y = 0
        for wanted in self._wanted():
            size = wanted.boundedTo(QSize(width, 1000))
            if x and x + size.width() > width:
                x, y = 0, max(place.bottom() for place in places) + 1 + self._gap
            places.append(QRect(QPoint(x, y), size))
            x += size.width() + self._gap
        return places


class Bar(QWidget):
    """A bar divided into shares. Each color is a name from the theme, or a Qt color."""

    def __init__(self, shares: Sequence[tuple[float, str]], height: int = 6) -> None:
        super().__init__()
        self._shares = shares
        self.setFixedHeight(height)

    def show_shares(self, shares: Sequence[tuple[float, str]]) -> None:
        self._shares = shares
        self.update()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            shape = QPainterPath()
            shape.addRoundedRect(QRectF(self.rect()), 3, 3)
            painter.fillPath(shape, QColor(theme().backdrop))
            left = 0.0
            for share, color in self._shares:
                width = self.width() * min(max(share, 0), 1)
                part = QPainterPath()
                part.addRect(QRectF(left, 0, width, self.height()))
                painter.fillPath(shape & part, QColor(getattr(theme(), color, color)))
                left += width


class Field(LineEdit):
    """A text field that, while empty, leaves Undo, Redo and arrows to the window."""

    _IDLE_KEYS: tuple[Qt.Key, ...] = (Qt.Key.Key_Left, Qt.Key.Key_Right)

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.on_enter: Callable[[], object] | None = None
        """What Enter does while there is text, in place of the window's main action."""
        self.returnPressed.connect(lambda: self.on_enter and self.on_enter())

    def event(self, event: QEvent) -> bool:
        offered = event.type() == QEvent.Type.ShortcutOverride
        if offered and isinstance(event, QKeyEvent) and not self.text():
            history = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
            if any(map(event.matches, history)) or event.key() in self._IDLE_KEYS:
                return False
        elif offered and isinstance(event, QKeyEvent) and self.on_enter and event.text() == "\r":
            event.accept()
            return True
        return super().event(event)


class DiceField(Field):
    """The field for real dice. It has the focus in play, so while empty it passes Space on too."""

    _IDLE_KEYS = (*Field._IDLE_KEYS, Qt.Key.Key_Space)


def scroll_area() -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
