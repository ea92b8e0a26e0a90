"""In the attack card: the odds and the injury at each location, and the best deception."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from passado.combat.attack import Attack
from passado.views import advice
from passado.views.attack_card import AttackCard
from passado.wording import percent
from passado_gui.board.paint.pens import LEFT, RIGHT, rounded_rect, write
from passado_gui.faults import paints
from passado_gui.panels.cards.body_diagram import BodyDiagram
from passado_gui.state.idle_worker import IdleWorker
from passado_gui.widgets.eliding import fit
from passado_gui.widgets.parts import Slot, column, control, heading, reason_tip, text
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import theme

_INJURY, _NUMBERS = 35, 70
"""The pixels for a row's injury, and for that and its chance together."""


class _SpotRow(QAbstractButton):
    def __init__(self, spot: advice.Spot) -> None:
        super().__init__()
        self.spot = spot
        self.outlook: advice.Outlook | None = None
        self.best = False
        self.setObjectName(f"aim:{spot.location.id}")
        self.setAccessibleName(spot.name)
        self.setFixedHeight(18)
        self.setEnabled(spot.entry.reason is None)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setToolTip(reason_tip(spot.entry.label, spot.entry.reason))

    def show_outlook(self, outlook: advice.Outlook | None) -> None:
        self.outlook = outlook
        if outlook:
            words = f"lands {percent(outlook.lands)}, {float(outlook.injury):.1f} HP expected"
            self.setAccessibleName(f"{self.spot.name}: {words}")
            self.setToolTip(
                reason_tip(f"{self.spot.entry.label}\n{words}, counting misses as 0", None)
            )
        self.update()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors, rect = theme(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.spot.entry.on or (self.underMouse() and self.isEnabled()):
                fill = colors.highlight_fill if self.spot.entry.on else colors.hover
                rounded_rect(painter, rect, 5, QColor(fill))
            plain, strong = text_font(12), text_font(12, QFont.Weight.Bold)
            name = fit(self, self.spot.name, self.width() - _NUMBERS - 7, QFontMetrics(plain))
            ink = colors.text if self.isEnabled() else colors.faint
            write(painter, rect.adjusted(5, 0, 0, 0), name, plain, ink, LEFT)
            if outlook := self.outlook:
                lands, injury = percent(outlook.lands), advice.injury_words(outlook)
                write(
                    painter,
                    rect.adjusted(0, 0, -_INJURY, 0),
                    lands,
                    text_font(11),
                    colors.muted,
                    RIGHT,
                )
                ink = colors.good if self.best else colors.text
                write(painter, rect.adjusted(0, 0, -4, 0), injury, strong, ink, RIGHT)


class AimAdvice(QWidget):
    """The odds for each hit location.

    They are filled in idle time, so that the card opens at once.
    """

    def __init__(self, card: AttackCard, preview: Callable[[Attack], None]) -> None:
        super().__init__()
        self._card, self._preview = card, preview
        self._rows = [_SpotRow(spot) for spot in advice.spots(card)]
        self._diagram, self._deception = BodyDiagram(height=104), Slot()
        self._deception.hide()
        self.setLayout(layout := column(self._deception, spacing=3))
        if self._rows:
            layout.addLayout(heading("Where to aim", "chance to land · HP expected"))
            layout.addLayout(self._grid())
        self.idle_worker = IdleWorker(self, pause=20)
        self.idle_worker.begin(self._calculate())

    def _grid(self) -> QGridLayout:
        grid, height = QGridLayout(), (len(self._rows) + 1) // 2
        grid.setSpacing(0)
        for place, each in enumerate(self._rows):
            side, line = divmod(place, height)
            grid.addWidget(each, line, 2 * side)
            grid.setColumnStretch(2 * side, 1)
            each.clicked.connect(partial(self._aim, each.spot))
        if advice.is_human(self._card):
            grid.addWidget(self._diagram, 0, 1, height, 1)
        return grid

    def _aim(self, spot: advice.Spot) -> None:
        assert isinstance(spot.entry.command, Attack)
        self._preview(spot.entry.command)

    def _calculate(self) -> Iterator[None]:
        depths = []
        for depth in advice.deceptions(self._card):
            depths.append(depth)
            yield
        if depths:
            attack, words, lands = max(depths, key=lambda depth: depth[2])
            pill = control(
                "best-deceptive",
                f"Best deceptive: {words.split(',')[0]} · lands {percent(lands)}",
                partial(self._preview, attack),
            )
            pill.setToolTip(
                reason_tip(f"The Deceptive Attack that is likeliest to land: {words}.", None)
            )
            self._deception.hold(pill if words else text("Deception would not help.", "muted", 12))
        for each in self._rows:
            each.show_outlook(advice.outlook(self._card, each.spot))
            yield
        injuries = {each: each.outlook.injury for each in self._rows if each.outlook}
        if most := max(injuries.values(), default=0):
            for each, injury in injuries.items():
                each.best = injury == most
            self._diagram.show_heat({e.spot.part: float(n / most) for e, n in injuries.items()})
            self.update()
