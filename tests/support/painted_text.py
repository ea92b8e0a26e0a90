"""Finds text that is cut off or overlaps, by recording what widgets really paint."""

import re
from itertools import combinations
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF
from PySide6.QtGui import (
    QFontMetricsF,
    QHelpEvent,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QRegion,
    QTextDocumentFragment,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QLineEdit,
    QToolTip,
    QWidget,
)

from passado_gui.panels.turn_order.chip import TurnChip

LEAST_VIEWPORT = 40
SLACK = 1.5
"""Pixels of a glyph's edge that may be lost, or shared, unseen."""


class Painted(NamedTuple):
    widget: QWidget
    words: str
    ink: QRectF
    """Where its glyphs fall, in the widget."""
    clip: QRectF | None


class _Engine(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.texts = []

    def drawTextItem(self, at, item):
        painter, words = self.painter(), item.text()
        if words.strip():
            ink = QFontMetricsF(item.font()).tightBoundingRect(words).translated(at)
            ink.setRight(min(ink.right(), at.x() + item.width()))
            place = painter.combinedTransform().mapRect
            clip = place(painter.clipBoundingRect()) if painter.hasClipping() else None
            self.texts.append((words, place(ink), clip))

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        return True

    begin = end = _ignore

    def _skip(self, *_):
        pass

    updateState = drawPath = drawPixmap = drawImage = drawTiledPixmap = _skip
    drawPolygon = drawRects = drawLines = drawPoints = drawEllipse = _skip


class _Recorder(QPaintDevice):
    def __init__(self, widget):
        super().__init__()
        self.engine, self._widget = _Engine(), widget

    def paintEngine(self):
        return self.engine

    def metric(self, which):
        return self._widget.metric(which)


def painted_by(widget):
    """The text that one widget paints, without its children."""
    recorder = _Recorder(widget)
    with QPainter(recorder) as painter:
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))
    return [Painted(widget, *each) for each in recorder.engine.texts]


def _scroller(widget):
    """The scroll area whose viewport a widget is, if it can be scrolled up and down."""
    area = widget.parentWidget()
    is_viewport = isinstance(area, QAbstractScrollArea) and area.viewport() is widget
    usable = is_viewport and widget.height() >= LEAST_VIEWPORT
    return area if usable and area.verticalScrollBar().maximum() else None


def _within(ink, room, *, scrolls=False):
    room = room.adjusted(-SLACK, -SLACK, SLACK, SLACK)
    across = room.left() <= ink.left() and ink.right() <= room.right()
    return across and (scrolls or (room.top() <= ink.top() and ink.bottom() <= room.bottom()))


def _cut_by(text):
    """What cuts a text off, or None. Whatever can be scrolled into view is not cut off."""
    widget, ink, scrolls = text.widget, text.ink, False
    if text.clip and not _within(ink, text.clip, scrolls=bool(_scroller(widget))):
        return "its own box"
    while True:
        scrolls = scrolls or bool(_scroller(widget))
        if not _within(ink, QRectF(widget.rect()), scrolls=scrolls):
            return type(widget).__name__
        if widget.isWindow() or isinstance(widget, TurnChip):
            # The strip scrolls its chips sideways.
            return None
        ink, widget = ink.translated(widget.pos()), widget.parentWidget()


def _in_view(text):
    """The part of a text that shows, in its window."""
    shown = text.ink & QRectF(text.widget.visibleRegion().boundingRect())
    return shown.translated(text.widget.mapTo(text.widget.window(), QPoint()))


def _tooltip(text):
    QToolTip.hideText()
    at = text.ink.center().toPoint()
    asking = QHelpEvent(QEvent.Type.ToolTip, at, text.widget.mapToGlobal(at))
    QApplication.sendEvent(text.widget, asking)
    tip = QToolTip.text() if asking.isAccepted() else ""
    return QTextDocumentFragment.fromHtml(tip).toPlainText()


def _squeezed(words):
    return "".join(words.casefold().replace("&", "").split())


def _is_elided(text):
    """Whether an ellipsis stands for lost words, and is not a button's or a hint's own."""
    widget = text.widget
    own = widget.placeholderText() if isinstance(widget, QLineEdit) else ""
    own = widget.text() if isinstance(widget, QAbstractButton) else own
    return "…" in text.words and text.words not in own


def _completes(tip, shown):
    pieces = map(re.escape, _squeezed(shown.removesuffix("▾")).split("…"))
    return re.search("[^…]+".join(pieces), _squeezed(tip)) is not None


def _faults_of(widget, texts):
    for text in texts:
        if cutter := _cut_by(text):
            yield f"{text.words!r} is cut off by {cutter}"
        elif _is_elided(text) and not _completes(_tooltip(text), text.words):
            yield f"{text.words!r} is elided, and no tooltip has it whole"
    drawn = "".join(text.words for text in texts)
    whole = isinstance(widget, QLabel) and "…" not in drawn
    if whole and _squeezed(widget.text()) != _squeezed(drawn):
        yield f"{widget.text()!r} has lines that are not drawn"


def text_faults(widgets):
    """Describes each text of some widgets that is cut off, elided with no tooltip, or overlaps."""
    faults, shown = [], []
    for widget in widgets:
        if isinstance(widget, QLineEdit) and widget.text():
            continue  # What is typed scrolls with the cursor.
        texts = painted_by(widget)
        faults += (f"{type(widget).__name__}: {fault}" for fault in _faults_of(widget, texts))
        shown += ((text.words, _in_view(text)) for text in texts)
    for (words, ink), (others, other_ink) in combinations(shown, 2):
        if ink.intersects(other_ink):
            shared = ink & other_ink
            if min(shared.width(), shared.height()) > SLACK:
                faults.append(f"{words!r} overlaps {others!r}")
    return faults
