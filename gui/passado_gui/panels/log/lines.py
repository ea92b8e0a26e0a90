"""The lines of the log: which there are, and how they are drawn."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QRectF,
    Qt,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from passado.combat.sequence.turns import EndFight
from passado.engine.history import History, Step
from passado.exporters.report import marks
from passado.model.events import Note
from passado_gui.board.paint.pens import saved_state
from passado_gui.faults import paints
from passado_gui.widgets.paragraph import Paragraph, log_runs
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import theme

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()

_MARGIN = 8
_INDENT = 14
_PADDING = 2
_FADED = 0.35
_MOST_KEPT = 128
"""How many laid-out lines are cached. Each is measured once, and painted at every input."""


class LogLine(NamedTuple):
    step: int
    note: Note


def _ends_fight(step: Step) -> bool:
    return (step.input.get("command") or {}).get("do") == EndFight.kind


def _is_heading(note: Note) -> bool:
    """Returns whether a note heads a round or a figure's turn.

    A "turn" note with no figure is a deadline, which is worth showing even with nothing under it.
    """
    return note.kind == "round" or (note.kind == "turn" and note.figure is not None)


def _lines(steps: Iterable[Step]) -> list[LogLine]:
    """Returns the log's lines for some steps.

    The end of a fight gets its own heading, in place of any empty headings just before it.
    """
    lines: list[LogLine] = []
    for step in steps:
        if _ends_fight(step):
            while lines and _is_heading(lines[-1].note):
                lines.pop()
            lines.append(LogLine(step.id, Note(kind="round", text="After the fight")))
        lines += (LogLine(step.id, note) for note in step.notes)
    return lines


class LogModel(QAbstractListModel):
    """The log's lines, for the steps that have not been undone."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[LogLine] = []
        self._shown: dict[int, Step] = {}

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    @paints
    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        note = self.lines[index.row()].note
        prefixes = [f"{mark}:" for mark in marks(note.kind, note.secret)]
        return " ".join([*prefixes, note.text, note.working]).strip()

    def follow(self, history: History) -> bool:
        """Updates the lines from the steps that have changed. Returns whether any line changed."""
        new: list[Step] = []
        common = None
        for step in history.back_from(history.head):
            if self._shown.get(step.id) is step:
                common = step.id
                break
            new.append(step)
        undone = []
        while self._shown and next(reversed(self._shown)) != common:
            undone.append(self._shown.popitem()[1])
        if any(map(_ends_fight, (*new, *undone))):
            # Ending a fight changes earlier lines. That is rare, so all are rebuilt.
            new, self._shown = list(history.back_from(history.head)), {}
        before = kept = len(self.lines)
        while kept and self.lines[kept - 1].step not in self._shown:
            kept -= 1
        if kept < before:
            self.beginRemoveRows(_ROOT, kept, before - 1)
            del self.lines[kept:]
            self.endRemoveRows()
        self._shown.update((step.id, step) for step in reversed(new))
        if added := _lines(reversed(new)):
            self.beginInsertRows(_ROOT, kept, kept + len(added) - 1)
            self.lines += added
            self.endInsertRows()
        return kept < before or bool(added)


class LineDelegate(QStyledItemDelegate):
    def __init__(self, model: LogModel) -> None:
        super().__init__()
        self._model = model
        self._laid_out = lru_cache(_MOST_KEPT)(partial(Paragraph, font=text_font(), hang=_INDENT))
        self.viewing: int | None = None

    def height(self, row: int, width: int) -> int:
        return self._paragraph(self._model.lines[row].note, width).height + 2 * _PADDING

    @paints
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        step, note = self._model.lines[index.row()]
        area: QRect = option.rect
        colors = theme()
        # Skip a line whose top is scrolled off, since half letters are only clutter.
        if area.top() < -_PADDING - 2 and area.bottom() < 2 * painter.fontMetrics().height():
            return
        with saved_state(painter):
            if step == self.viewing:
                painter.fillRect(area, QColor(colors.highlight_fill))
                painter.fillRect(0, area.top(), 3, area.height(), QColor(colors.highlight))
            elif option.state & QStyle.StateFlag.State_MouseOver:
                painter.fillRect(area, QColor(colors.raised))
            if self.viewing is not None and step > self.viewing:
                painter.setOpacity(_FADED)
            paragraph = self._paragraph(note, area.width())
            paragraph.draw(painter, QPointF(_left(note), area.top() + _PADDING))
            if note.kind == "round":
                start = _left(note) + paragraph.width + _MARGIN
                rule = QRectF(
                    start, area.center().y() + 1, max(area.width() - start - _MARGIN, 0), 1
                )
                painter.fillRect(rule, QColor(colors.line))

    def _paragraph(self, note: Note, width: int) -> Paragraph:
        runs = log_runs(note.kind, note.secret, note.text, note.working, theme())
        return self._laid_out(tuple(runs), width=width - _left(note) - _MARGIN)


def _left(note: Note) -> int:
    return _MARGIN if note.kind in ("round", "turn") else _MARGIN + _INDENT
