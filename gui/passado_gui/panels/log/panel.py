"""The log under the map: a sentence for each thing that happened, its arithmetic beside it."""

from bisect import bisect_left, bisect_right

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt, Signal, SignalInstance
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from passado.engine.history import ORIGIN, History
from passado_gui.faults import paints
from passado_gui.panels.log.lines import LineDelegate, LogModel
from passado_gui.widgets.basic import button, label
from passado_gui.widgets.theme import theme

_ROW_HEIGHT = 22
"""The height of a line that does not wrap, which is assumed until a line is measured."""


class LogPanel(QFrame):
    line_clicked = Signal(int)
    """Emitted with the id of the clicked line's step."""
    menu_requested = Signal(int, object, QPoint)
    """Emitted with the id of the line's step, its `Note`, and the position on the screen."""
    note_entered = Signal(str)
    undo_requested = Signal()
    redo_requested = Signal()
    export_requested = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("role", "panel")
        self._model = LogModel()
        self._head = ORIGIN
        self._view = _LogView(self._model)
        self._view.clicked.connect(self._clicked)
        self._view.customContextMenuRequested.connect(self._ask_for_menu)
        self._field = _NoteField()
        self._field.entered.connect(self.note_entered)
        self._undo = _pill("Undo", self.undo_requested)
        self._redo = _pill("Redo", self.redo_requested)
        self.set_can_undo(False)
        self.set_can_redo(False)

        header = QHBoxLayout()
        header.setContentsMargins(8, 0, 8, 0)
        header.addWidget(label("LOG", "heading"))
        header.addStretch(1)
        header.addWidget(self._field, 2)
        header.addSpacing(6)
        for pill in (self._undo, self._redo, _pill("Export…", self.export_requested)):
            header.addWidget(pill)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 8, 4, 6)
        layout.setSpacing(6)
        layout.addLayout(header)
        layout.addWidget(self._view)

    def show_history(self, history: History) -> None:
        """Updates the log. It is cheap to call after every input, however long the fight."""
        self._head = history.head
        if self._model.follow(history):
            self._view.follow_end()

    def set_viewing(self, step_id: int | None) -> None:
        """Highlights the step being looked at and fades those after it. None is the present."""
        self._view.set_viewing(step_id)

    def step(self, by: int) -> None:
        """Emits `line_clicked` for the next step that has a line.

        With -1, it is the previous one.
        """
        lines, viewing = self._model.lines, self._view.viewing
        if not lines or (viewing is None and by > 0):
            return
        now = lines[-1].step if viewing is None else viewing
        find = bisect_right if by > 0 else bisect_left
        row = find(lines, now, key=lambda line: line.step) - (1 if by < 0 else 0)
        if row >= 0:
            self.line_clicked.emit(lines[row].step if row < len(lines) else self._head)

    def set_can_undo(self, can: bool) -> None:
        self._undo.setEnabled(can)

    def set_can_redo(self, can: bool) -> None:
        self._redo.setEnabled(can)

    def focus_note(self) -> None:
        self._field.setFocus(Qt.FocusReason.OtherFocusReason)

    def _clicked(self, index: QModelIndex) -> None:
        self.line_clicked.emit(self._model.lines[index.row()].step)

    def _ask_for_menu(self, at: QPoint) -> None:
        if (row := self._view.rowAt(at.y())) >= 0:
            step, note = self._model.lines[row]
            self.menu_requested.emit(step, note, self._view.viewport().mapToGlobal(at))


def _pill(text: str, signal: SignalInstance) -> QPushButton:
    pill = button(text, "pill")
    pill.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    pill.clicked.connect(signal)
    return pill


class _LogView(QTableView):
    """A table of one column, since a list would measure every row whenever one is added.

    Only the rows in sight are measured.
    """

    def __init__(self, model: LogModel) -> None:
        super().__init__()
        self._model = model
        self._delegate = LineDelegate(model)
        self._following = True
        self._fitting = False
        self.setProperty("role", "panel")
        self.setAccessibleName("Log")
        self.setModel(model)
        self.setItemDelegate(self._delegate)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setAutoScroll(False)
        self.setMinimumHeight(2 * _ROW_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.verticalScrollBar().setSingleStep(_ROW_HEIGHT)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled_by_hand)
        self.verticalScrollBar().valueChanged.connect(self._fit)
        self.verticalScrollBar().valueChanged.connect(lambda: self.viewport().update())

    @property
    def viewing(self) -> int | None:
        return self._delegate.viewing

    def follow_end(self) -> None:
        self._following = True
        self._fit()

    def set_viewing(self, step_id: int | None) -> None:
        if step_id == self._delegate.viewing:
            return
        self._delegate.viewing = step_id
        self.viewport().update()
        if step_id is None:
            self.follow_end()
            return
        row = max(bisect_right(self._model.lines, step_id, key=lambda line: line.step) - 1, 0)
        if self._model.lines and not self._in_sight(row):
            self._following = False
            self._measure_back_from(row)
            self.scrollTo(self._model.index(row), QTableView.ScrollHint.PositionAtCenter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.lines:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme().faint))
                painter.drawText(8, 16, "Every move and roll will appear here, with its working.")

    def _in_sight(self, row: int) -> bool:
        """Returns whether any line of the row's step is visible, so that a click never scrolls."""
        top, bottom = max(self.rowAt(0), 0), self.rowAt(self.viewport().height() - 1)
        lines = self._model.lines
        return lines[top].step <= lines[row].step <= lines[bottom].step

    def _scrolled_by_hand(self) -> None:
        bar = self.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum()

    def _fit(self) -> None:
        """Measures the visible rows, and scrolls to the end if the view is following it."""
        # Fitting scrolls and may bring in the scroll bar, either of which comes back here.
        if self._fitting:
            return
        self._fitting = True
        for _ in range(2):
            width = self.viewport().width()
            if self._following:
                self._measure_back_from(len(self._model.lines) - 1)
                self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
            else:
                self._measure_in_sight()
            if width == self.viewport().width():
                break
        self._fitting = False

    def _measure_back_from(self, row: int) -> None:
        room = self.viewport().height()
        while row >= 0 and room > 0:
            room -= self._measure(row)
            row -= 1
        self.updateGeometries()

    def _measure_in_sight(self) -> None:
        for row in range(max(self.rowAt(0), 0), len(self._model.lines)):
            if self.rowViewportPosition(row) >= self.viewport().height():
                break
            self._measure(row)
        self.updateGeometries()

    def _measure(self, row: int) -> int:
        height = self._delegate.height(row, self.viewport().width())
        self.setRowHeight(row, height)
        return height


class _NoteField(QLineEdit):
    entered = Signal(str)

    _OWN_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)

    def __init__(self) -> None:
        super().__init__()
        self._came_from: QWidget | None = None
        self.setProperty("role", "pill")
        self.setPlaceholderText("Add a note to the log")
        self.setAccessibleName("Note for the log")
        self.setMaximumWidth(420)
        # With TabFocus, the window would focus this field on opening.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._focus_moved)

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() in self._OWN_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clearFocus()
            if self._came_from and isValid(self._came_from):
                self._came_from.setFocus()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            text = self.text().strip()
            self.clear()
            if text:
                self.entered.emit(text)
        else:
            super().keyPressEvent(event)

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is self and old is not None:
            self._came_from = old
