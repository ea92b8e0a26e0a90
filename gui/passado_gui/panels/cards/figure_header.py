"""The top of the dock: a figure's name, HP, FP, scores and conditions."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QFrame, QLabel, QVBoxLayout, QWidget

from passado.armory.parts import fighting_reminders
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.views import dock
from passado.wording import counted, number
from passado_gui.board.paint.icons import figure_token
from passado_gui.widgets.basic import plain_tip, set_role
from passado_gui.widgets.conditions import ConditionRow
from passado_gui.widgets.eliding import CheckBox, set_tip
from passado_gui.widgets.parts import Bar, column, one_line, row
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import theme


class _Points(QVBoxLayout):
    """A line such as "HP 7 / 10", over its bar."""

    def __init__(self) -> None:
        super().__init__()
        self._words, self._bar = one_line("", "muted", 12), Bar([])
        self.setSpacing(2)
        self.addWidget(self._words)
        self.addWidget(self._bar)

    def show_points(self, name: str, now: int, full: int, color: str) -> None:
        self._words.setText(f"{name} {number(now)} / {full}")
        self._bar.show_shares([(now / full if full else 0, color)])

    def show_hp(self, figure: Figure, name: str = "HP") -> None:
        full = figure.sheet.hp
        self.show_points(name, figure.hp, full, theme().health(figure.hp, full))


def hit_points(figure: Figure, whose: str) -> QVBoxLayout:
    points = _Points()
    points.show_hp(figure, f"{whose}: HP")
    return points


class _ScoreTile(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._value, self._name = one_line("", "", 17, bold=True), one_line("", "muted", 11)
        for part in (self._value, self._name):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(layout := column(self._value, self._name, spacing=0))
        layout.setContentsMargins(2, 2, 2, 3)

    def show_score(self, score: dock.Score) -> None:
        self._value.setText(score.value)
        self._name.setText(score.name)
        set_role(self._value, "highlight" if score.is_weapon else "")
        self.setToolTip(plain_tip(score.working))
        self.setAccessibleName(f"{score.name} {score.value}")


class FigureHeader(QWidget):
    """A figure's name, HP, FP, scores and conditions. It is updated in place, which is quick."""

    def __init__(self, toggle_sheet: Callable[[], object]) -> None:
        super().__init__()
        self._token, self._name = QLabel(), one_line("")
        self._name.setFixedHeight(21)
        self._details = one_line("", "muted", 11)
        top = row(self._token, column(self._name, self._details, spacing=0), spacing=8)
        top.setStretch(1, 1)
        self._hp, self._fp, self._sheet = _Points(), _Points(), CheckBox()
        self._sheet.setObjectName("sheet")
        self._sheet.setProperty("role", "switch")
        self._sheet.setCursor(Qt.CursorShape.PointingHandCursor)
        self._sheet.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._sheet.clicked.connect(lambda: toggle_sheet())
        bars = row(self._hp, self._fp, self._sheet, spacing=12)
        bars.setStretch(0, 1)
        bars.setStretch(1, 1)
        self._conditions, self._scores = ConditionRow([]), row(spacing=5)
        self._tiles: list[_ScoreTile] = []
        self.setLayout(column(top, bars, self._conditions, self._scores, spacing=5))

    def show_figure(self, game: Game, figure: Figure, *, brief: bool, sheet_open: bool) -> None:
        """Shows a figure. `brief` leaves out the scores, to make room for a card."""
        summary, sheet = dock.summary(game, figure), figure.sheet
        self._token.setPixmap(figure_token(figure, 34, self.devicePixelRatio()))
        self._name.setText(figure.name)
        self._name.setFont(text_font(17 if len(figure.name) < 22 else 13, QFont.Weight.Bold))
        set_tip(self._name, plain_tip(summary.attributes))
        self._details.setText(" · ".join(filter(None, [figure.tag.secret_name, summary.equipment])))
        self._hp.show_hp(figure)
        self._fp.show_points(summary.fatigue, figure.fp, sheet.fp, "info")
        self._show_sheet_switch(figure, on=sheet_open)
        conditions = summary.conditions
        self._conditions.show_conditions(conditions or ["standing"], quiet=not conditions)
        self._conditions.setVisible(bool(conditions) or not brief)
        self._show_scores(() if brief else summary.scores)

    def _show_sheet_switch(self, figure: Figure, *, on: bool) -> None:
        reminders = [part.name for part in fighting_reminders(figure.sheet)]
        self._sheet.setText(f"Sheet ({counted(len(reminders), 'note')})" if reminders else "Sheet")
        self._sheet.setAccessibleName(self._sheet.text())
        self._sheet.setChecked(on)
        left = f"\nLeft to you: {'; '.join(reminders)}" if reminders else ""
        set_tip(self._sheet, plain_tip(f"The whole sheet (C).{left}"))

    def _show_scores(self, scores: tuple[dock.Score, ...]) -> None:
        while len(self._tiles) < len(scores):
            self._tiles.append(_ScoreTile())
            self._scores.addWidget(self._tiles[-1], 1)
        for tile, score in zip(self._tiles, scores, strict=False):
            tile.show_score(score)
        for place, tile in enumerate(self._tiles):
            tile.setVisible(place < len(scores))
