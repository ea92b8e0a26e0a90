"""The public log: the latest lines in large type. The mouse wheel scrolls to earlier ones."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from passado.model.events import Note
from passado.player_view.party_memory import View
from passado.wording import listed
from passado_gui.board.paint.pens import font, painting
from passado_gui.faults import paints
from passado_gui.widgets.paragraph import Paragraph, TextRun, log_runs
from passado_gui.widgets.theme import theme

_WIDTH, _MARGIN, _INDENT = 350, 16, 12
_NOTCH = 60
_SPOKEN = 12
_LONG_TITLE = 60


def _notice(view: View) -> str:
    if view.party.has_players:
        return ""
    side = listed(sorted(view.party.sides))
    return f"This is what the {side} side sees." if side else "Waiting for the GM."


class PublicLog(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._title = self._notice = ""
        self._lines: Sequence[Note] = ()
        self._scale, self._back = 1.0, 0.0
        self.setAccessibleName("Log")
        self.set_scale(1)

    def set_scale(self, scale: float) -> None:
        self._scale = scale
        self.setFixedWidth(round(_WIDTH * scale))

    def show_lines(self, view: View, lines: Sequence[Note]) -> None:
        self._title, self._notice, self._lines = view.state.title, _notice(view), lines
        self._back = 0
        latest = (f"{note.text} {note.working}".strip() for note in lines[-_SPOKEN:])
        self.setAccessibleDescription("\n".join(filter(None, [self._title, self._notice, *latest])))
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._back = max(0, min(len(self._lines) - 1, self._back + event.angleDelta().y() / _NOTCH))
        self.update()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors, width = theme(), _WIDTH - 2 * _MARGIN
        with painting(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.panel))
            painter.scale(self._scale, self._scale)
            top, size = 12.0, 15 if len(self._title) > _LONG_TITLE else 21
            heads = (
                (TextRun(self._title, colors.text, QFont.Weight.Bold), size),
                (TextRun(self._notice, colors.muted), 14),
            )
            for run, pixels in heads:
                if run.text:
                    head = Paragraph([run], font(pixels), width)
                    head.draw(painter, QPointF(_MARGIN, top))
                    top += head.height + 4
            painter.fillRect(QRectF(_MARGIN, top + 4, width, 2), QColor(colors.accent))
            top += 12
            for above, left, line in reversed(
                self._fitting(self.height() / self._scale - top - 10)
            ):
                line.draw(painter, QPointF(_MARGIN + left, top + above))
                top += above + line.height

    def _fitting(self, room: float) -> list[tuple[int, int, Paragraph]]:
        """Returns the lines that fit, latest first, each with its top and left margins."""
        laid: list[tuple[int, int, Paragraph]] = []
        for number in reversed(range(len(self._lines) - int(self._back))):
            note = self._lines[number]
            heading = note.kind in ("round", "turn")
            above, left = (10, 0) if heading else (4, _INDENT)
            runs = log_runs(note.kind, False, note.text, "", theme())
            if note.working:
                runs.append(
                    replace(runs[-1], text=f"\n{note.working}", color=theme().muted, scale=0.8)
                )
            line = Paragraph(runs, font(18), _WIDTH - 2 * _MARGIN - left)
            room -= above + line.height
            if room < 0 and laid:
                break
            laid.append((above, left, line))
        return laid
