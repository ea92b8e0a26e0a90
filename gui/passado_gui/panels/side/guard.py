"""The guard sliders of concentrated defense."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QGridLayout, QLabel, QWidget

from passado.combat.base.maneuver import DefenseKind
from passado.options import concentrated_defense as rule
from passado.views.body import body_shape, guarded_areas
from passado.views.spells import turn_spells
from passado.wording import listed, number, signed
from passado_gui.faults import paints
from passado_gui.panels.cards.body_diagram import BodyDiagram
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import LabelRole, frame, plain_tip, set_role
from passado_gui.widgets.parts import column, control, number_label, one_line, row
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import theme

_ABOUT = "A secret bonus to defend one area, for a penalty elsewhere. Click to fold or unfold."
_HANDLE = 6
_DIAGRAM_HEIGHT = 104
_NAME_WIDTH, _MODIFIER_WIDTH, _SCORE_WIDTH = 52, 22, 33


class GuardSlider(QAbstractSlider):
    """A slider for one area's guard. It stops at `limit`, and signals an attempt to go past it."""

    tried = Signal(int, bool)
    chosen = Signal(int)

    def __init__(self, area: rule.DefendedArea) -> None:
        super().__init__()
        self.limit = area.most
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setRange(0, area.most)
        self.setSingleStep(area.rate)
        self.setObjectName(f"guard:{area.id}")
        self.setAccessibleName(f"Guard the {area.id}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumSize(56, 18)

    def point_of(self, value: int) -> QPointF:
        span = self.width() - 2 * _HANDLE - 2
        return QPointF(_HANDLE + 1 + span * value / self.maximum(), self.height() / 2)

    def _notches(self) -> range:
        return range(0, self.maximum() + 1, self.singleStep())

    def _try(self, wanted: int) -> None:
        self.setValue(min(wanted, self.limit))
        self.tried.emit(self.value(), wanted > self.limit)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        past_the_end = x > self.width() + _HANDLE
        nearest = min(self._notches(), key=lambda value: abs(self.point_of(value).x() - x))
        self._try(nearest + 1 if past_the_end else nearest)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(self.value())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ways: dict[int, int] = {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}
        if event.key() not in ways:
            event.ignore()
            return
        self._try(max(0, self.value() + ways[event.key()] * self.singleStep()))
        self.chosen.emit(self.value())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for end, color, width in (
                (self.maximum(), colors.line, 1.5),
                (self.limit, colors.backdrop, 4),
                (self.value(), colors.good, 4),
            ):
                painter.setPen(QPen(QColor(color), width, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(self.point_of(0), self.point_of(end))
            painter.setPen(Qt.PenStyle.NoPen)
            for value in self._notches():
                painter.setBrush(QColor(colors.muted if value <= self.limit else colors.line))
                painter.drawEllipse(self.point_of(value), 1.4, 1.4)
            painter.setBrush(QColor(colors.highlight if self.hasFocus() else colors.text))
            painter.drawEllipse(self.point_of(self.value()), _HANDLE, _HANDLE)


class GuardEditor(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._figure = ""
        self._stopped = ""
        self._diagram = BodyDiagram(height=_DIAGRAM_HEIGHT)
        self.message = one_line("", "muted", 11)
        """Who has noticed the guard, or why a slider stopped."""
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._keep = control("keep-guard", "Save on the sheet", self._keep_habit, "link")
        self._keep.setToolTip(plain_tip("Write this guard on the sheet. Copies start with it."))
        self._heads = {kind: number_label(kind.title(), "muted", 10) for kind in DefenseKind}
        self._rows: dict[str, tuple[QLabel, GuardSlider, QLabel, dict[DefenseKind, QLabel]]] = {}
        self._unfolded: dict[str, bool] = {}
        """Whether the GM wants a figure's sliders on show, for those that the GM has said it of."""
        self._fold = control("fold-guard", "", self._toggle, "fold")
        self._fold.setAccessibleName("Show or hide the guard’s sliders")
        self._fold.setToolTip(plain_tip(_ABOUT))
        self._card = card = frame("card")
        card.setLayout(inside := row(self._diagram, self._grid(), spacing=6))
        inside.setContentsMargins(6, 3, 9, 4)
        top = row(self._fold, self.message)
        top.setStretch(1, 1)
        self.setLayout(column(top, card, spacing=4))

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(1, 1)
        # Fixed columns, so that a slider keeps its length when a defense is lost.
        grid.setColumnMinimumWidth(2, _MODIFIER_WIDTH)
        grid.addWidget(self._keep, 0, 0, 1, 3, Qt.AlignmentFlag.AlignLeft)
        grid.setRowMinimumHeight(0, 18)
        for place, head in enumerate(self._heads.values(), 3):
            grid.setColumnMinimumWidth(place, _SCORE_WIDTH)
            head.setFont(text_font(10))
            grid.addWidget(head, 0, place)
        for line, area in enumerate(rule.AREAS.values(), 1):
            slider, modifier = GuardSlider(area), number_label("", size=11)
            slider.tried.connect(lambda bonus, stopped, a=area: self._try(a, bonus, stopped))
            slider.chosen.connect(lambda bonus, a=area: self._choose(a, bonus))
            scores = {kind: number_label("") for kind in DefenseKind}
            name = one_line("", size=12)
            name.setFixedWidth(_NAME_WIDTH)
            for place, widget in enumerate((name, slider, modifier, *scores.values())):
                grid.addWidget(widget, line, place)
            self._rows[area.id] = name, slider, modifier, scores
        return grid

    def show_figure(self, figure_id: str) -> None:
        if figure_id != self._figure:
            self._figure, self._stopped = figure_id, ""
        self._show(None)

    def _show(self, trying: rule.Guard | None) -> None:
        game = self._controller.game
        panel = rule.panel(game, game[self._figure], trying)
        sheet = game[self._figure].sheet
        # A caster's spells need the room more than an even guard does.
        needed = any(each.bonus for each in panel.sliders) or not turn_spells(game[self._figure])
        unfolded = self._unfolded.get(self._figure, needed)
        self._card.setVisible(unfolded)
        self._fold.setText(f"GUARD {'▾' if unfolded else '▸'}")
        areas = guarded_areas(sheet)
        for shown in panel.sliders:
            name, slider, modifier, scores = self._rows[shown.area.id]
            name.setText(areas.get(shown.area.id, ""))
            for part in (name, slider, modifier, *scores.values()):
                part.setVisible(shown.area.id in areas)
            slider.limit = shown.limit
            slider.setValue(shown.bonus)
            slider.setToolTip(plain_tip(f"Up to {signed(shown.limit)}: {shown.why}."))
            slider.update()
            role: LabelRole = "good" if shown.modifier > 0 else "bad" if shown.modifier else ""
            modifier.setText(signed(shown.modifier) if shown.modifier else "")
            set_role(modifier, role)
            for kind, score in scores.items():
                has = kind in shown.scores
                score.setText(number(shown.scores[kind]) if has else "–")
                set_role(score, "faint" if not has else "good" if shown.modifier > 0 else "")
        modifiers = {shown.area.id: shown.modifier for shown in panel.sliders}
        self._diagram.show_guard(body_shape(sheet), modifiers)
        misread = f" · misread by {listed(panel.misread_by)}" if panel.misread_by else ""
        seen = f"secret · noticed by {listed(panel.noticed_by) or 'nobody'}{misread}"
        self._keep.setVisible(not panel.habitual)
        self.message.setText(self._stopped or seen)
        set_role(self.message, "highlight" if self._stopped else "muted")

    def _toggle(self) -> None:
        self._unfolded[self._figure] = self._card.isHidden()
        self._show(None)

    def _try(self, area: rule.DefendedArea, bonus: int, stopped: bool) -> None:
        game = self._controller.game
        _, why = rule.limit(game, game[self._figure], area)
        self._stopped = f"{why}." if stopped else ""
        self._show(rule.Guard(area, bonus))

    def _choose(self, area: rule.DefendedArea, bonus: int) -> None:
        self._controller.do(rule.SetGuard(figure=self._figure, area=area.id, bonus=bonus))
        self._show(None)

    def _keep_habit(self) -> None:
        self._controller.do(rule.KeepGuard(figure=self._figure))
