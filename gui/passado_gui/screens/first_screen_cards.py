"""The first screen's buttons for an example and for a recent fight."""

from collections.abc import Callable
from datetime import date, datetime

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QVBoxLayout, QWidget

from passado.example_index import ExampleSummary
from passado.storage import RecentFight
from passado_gui.faults import paints
from passado_gui.widgets.basic import label, plain_tip
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import theme

_BORDER = 2

Draw = Callable[[int, int], QImage]
"""Makes a picture of a width and a height."""


class Card(QPushButton):
    """A button that shows more than a caption. Enter presses it, as Space does."""

    def __init__(self, name: str, description: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(name)
        self.setAccessibleDescription(description)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(True)


class ExampleCard(Card):
    def __init__(self, entry: ExampleSummary) -> None:
        super().__init__(entry.title, entry.hint)
        self.name = entry.name
        self.picture = _MapPicture()
        title = label(entry.title, wrap=True)
        title.setFont(text_font(15, QFont.Weight.DemiBold))
        self._words = words = QVBoxLayout()
        words.setContentsMargins(12, 10, 12, 10)
        words.setSpacing(3)
        words.addWidget(title)
        words.addWidget(label(entry.hint, "muted", wrap=True))
        words.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(_BORDER, _BORDER, _BORDER, _BORDER)
        column.setSpacing(0)
        column.addWidget(self.picture)
        column.addLayout(words)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def height_of_words(self, width: int) -> int:
        """Returns the height that the card needs at a width, apart from its picture."""
        for part in self.findChildren(QWidget):
            part.ensurePolished()
        return self._words.heightForWidth(width - 2 * _BORDER) + 2 * _BORDER

    def set_heights(self, picture: int, words: int) -> None:
        """Sets the heights of the picture and the text.

        A button does not size itself to its layout.
        """
        self.picture.setFixedHeight(picture)
        self.setFixedHeight(picture + words)


class _MapPicture(QWidget):
    """An example's map, which is blank until `draw_with` is called."""

    def __init__(self) -> None:
        super().__init__()
        self._draw: Draw | None = None
        self._image = QImage()

    @property
    def pixels(self) -> QSize:
        return self.size() * self.devicePixelRatio()

    def draw_with(self, draw: Draw) -> None:
        self._draw = draw
        self.repaint()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.pixels
        if self._draw and self._image.size() != size:
            self._image = self._draw(size.width(), size.height())
            self._image.setDevicePixelRatio(self.devicePixelRatio())
        outline = QPainterPath()
        # Taller than the picture, so that only the top corners are rounded.
        outline.addRoundedRect(QRectF(self.rect()).adjusted(0, 0, 0, 20), 8, 8)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, self._image if self._draw else QColor(theme().hover))


class RecentCard(Card):
    def __init__(self, fight: RecentFight) -> None:
        self._title, self._summary = " ".join(fight.title.split()), fight.summary
        self._when = _when(fight.modified, date.today())
        super().__init__(self._title, f"{fight.summary}, {self._when}")
        self.setToolTip(plain_tip(f"{self._title}\n{self._summary}\n{fight.path}"))
        self.setFixedHeight(56)

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        top = QRect(12, 9, self.width() - 24, 20)
        with QPainter(self) as painter:
            painter.setFont(text_font(12))
            painter.setPen(QColor(theme().muted))
            _draw_elided(painter, top.translated(0, 19), self._summary)
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(top, right, self._when)
            top.setRight(top.right() - painter.fontMetrics().horizontalAdvance(self._when) - 10)
            painter.setFont(text_font(13, QFont.Weight.DemiBold))
            painter.setPen(QColor(theme().text))
            _draw_elided(painter, top, self._title)


def _draw_elided(painter: QPainter, area: QRect, text: str) -> None:
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
    painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)


def _when(moment: datetime, today: date) -> str:
    if named := {0: f"today, {moment:%H:%M}", 1: "yesterday"}.get((today - moment.date()).days):
        return named
    day = f"{moment:%b} {moment.day}"
    return day if moment.year == today.year else f"{day}, {moment.year}"
