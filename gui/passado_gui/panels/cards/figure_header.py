"""The top of the dock: a figure's name, HP, FP, scores and conditions."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from passado.model.figure import Figure
from passado.views.dock import Score, Summary
from passado.wording import number
from passado_gui.board.paint.token import token_pixmap
from passado_gui.widgets.basic import frame, plain_tip
from passado_gui.widgets.conditions import ConditionRow
from passado_gui.widgets.parts import Bar, as_widget, column, one_line, row
from passado_gui.widgets.theme import theme

_token = lru_cache(maxsize=64)(token_pixmap)


def points(name: str, now: int, full: int, color: str) -> QVBoxLayout:
    words = one_line(f"{name} {number(now)} / {full}", "muted", 12)
    return column(words, Bar([(now / full if full else 0, color)]), spacing=2)


def hit_points(figure: Figure, whose: str = "") -> QVBoxLayout:
    name = f"{whose}: HP" if whose else "HP"
    return points(name, figure.hp, figure.sheet.hp, theme().health(figure.hp, figure.sheet.hp))


def _tile(score: Score, *, weapon: bool) -> QWidget:
    tile = frame("card")
    value = one_line(score.value, "highlight" if weapon else "", 17, bold=True)
    name = one_line(score.name, "muted", 11)
    for part in (value, name):
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)
    layout = column(value, name, spacing=0)
    layout.setContentsMargins(2, 2, 2, 3)
    tile.setLayout(layout)
    tile.setToolTip(plain_tip(score.working))
    tile.setAccessibleName(f"{score.name} {score.value}")
    return tile


def figure_header(
    figure: Figure,
    letters: str,
    summary: Summary,
    ratio: float,
    sheet_pill: QWidget,
    *,
    brief: bool,
) -> QWidget:
    """Returns a figure's name, HP, FP, scores and conditions.

    `brief` leaves out the scores, to make room for a card.
    """
    token = QLabel()
    token.setPixmap(_token(letters, figure.side, figure.sheet.portrait, 34, ratio))
    name = one_line(figure.name, size=17 if len(figure.name) < 22 else 13, bold=True)
    name.setFixedHeight(21)
    name.setToolTip(plain_tip(summary.attributes))
    details = " · ".join(filter(None, [figure.tag.secret_name, summary.equipment]))
    top = row(token, column(name, one_line(details, "muted", 11), spacing=0), spacing=8)
    top.setStretch(1, 1)
    fatigue = points(summary.fatigue, figure.fp, figure.sheet.fp, "info")
    bars = row(hit_points(figure), fatigue, sheet_pill, spacing=12)
    bars.setStretch(0, 1)
    bars.setStretch(1, 1)
    layout = column(top, bars, spacing=5)
    if summary.conditions or not brief:
        layout.addWidget(
            ConditionRow(summary.conditions or ["standing"], quiet=not summary.conditions)
        )
    if not brief:
        tiles = row(spacing=5)
        for score in summary.scores:
            tiles.addWidget(_tile(score, weapon=score.is_weapon), 1)
        layout.addLayout(tiles)
    return as_widget(layout)
