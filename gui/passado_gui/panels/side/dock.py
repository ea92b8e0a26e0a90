"""The side dock: the figure, the open card or the maneuvers, the guard, and the main button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from passado.combat.gm.setup import CopyFigure
from passado.combat.gm.squads import Enlist
from passado.combat.sequence.fleeing import side_that_escaped
from passado.combat.sequence.sides import known_as
from passado.combat.sequence.turns import EndFight, StartFight, sides_standing
from passado.engine.command import Action
from passado.engine.questions import Choose
from passado.model.figure import Figure
from passado.options import concentrated_defense
from passado.views import dock
from passado.views.ending import ending
from passado.views.likely import offered_maneuvers
from passado.views.luck import LuckOffer, latest_luck
from passado.views.result import latest_area, latest_casting
from passado.views.sheet import sheet_sections
from passado.views.spells import spell_panel
from passado.views.squads import hand_menus, left_behind, tag_menus
from passado.wording import listed
from passado_gui.panels.cards.attack_card import attack_card, menu_pills, titled
from passado_gui.panels.cards.cast_card import cast_card, spell_list
from passado_gui.panels.cards.duel_card import duel_card
from passado_gui.panels.cards.ending_card import ending_card
from passado_gui.panels.cards.figure_header import FigureHeader
from passado_gui.panels.cards.question_card import question_card
from passado_gui.panels.cards.rest_card import rest_card
from passado_gui.panels.cards.result_card import area_card, report_card, result_card
from passado_gui.panels.cards.sheet_card import sheet_card
from passado_gui.panels.cards.squad_card import squad_card
from passado_gui.panels.side.footer import Footer
from passado_gui.panels.side.guard import GuardEditor
from passado_gui.panels.side.maneuvers import ManeuverGrid, action_pills
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import plain_tip
from passado_gui.widgets.form import Form, FormCard
from passado_gui.widgets.parts import (
    Field,
    Flow,
    Slot,
    as_widget,
    column,
    control,
    one_line,
    text,
)

WIDTH = 348
_MARGIN = 14
_TALL_ENOUGH = 780
_LEAST_SCROLL = 54
_MOST_UNDER_HEADER = 7


class _Scroll(QScrollArea):
    """A scroll area whose preferred height is that of its contents."""

    def __init__(self, layout: QVBoxLayout, policy: QSizePolicy.Policy) -> None:
        super().__init__()
        # The bar stands in the margin, so that nothing shifts when it appears.
        self._inside = as_widget(layout)
        layout.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self._inside.setFixedWidth(WIDTH)
        self.setWidget(self._inside)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, policy)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A card may grow after it is shown.
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)

    def sizeHint(self) -> QSize:
        inside = self._inside
        wraps = inside.hasHeightForWidth()
        return QSize(WIDTH, inside.heightForWidth(WIDTH) if wraps else inside.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(WIDTH, 0)


class SideDock(QFrame):
    hurt_requested = Signal(object)
    """Emitted with some figures to hurt together."""
    export_requested = Signal()
    keep_requested = Signal(str)
    """Emitted with a side whose survivors are to be the party."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "panel")
        self.setAccessibleName("Side dock")
        self.setFixedWidth(WIDTH)
        self._header, self._aside_header = (FigureHeader(self.toggle_sheet) for _ in range(2))
        self._card, self._form, self.maneuvers = Slot(), Slot(), ManeuverGrid(self._take)
        self._maneuvers_wanted = False
        self._aside, self._actions, self._tags = Slot(), Slot(), Slot()
        self._luck, self._spells = Slot(), Slot()
        self._luck.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self._form.hide()
        self.guard = GuardEditor(controller)
        self.footer = Footer(controller)
        self.footer.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self._header.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        upper = column(self._form, self._card, self.maneuvers, None, spacing=8)
        self._upper = _Scroll(upper, QSizePolicy.Policy.Maximum)
        extras = self._aside_header, self._aside, self._spells, self._actions, self._tags
        self._extras = as_widget(column(*extras, spacing=8))
        self._threats = Slot()
        self._threats.hide()
        self._extras_wanted = self._guard_wanted = self._sheet_wanted = False
        lower = column(self._threats, self._extras, None, spacing=0)
        self._lower = _Scroll(lower, QSizePolicy.Policy.Ignored)
        # The guard is outside what scrolls, and so stays whole and in one place.
        self.guard.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        foot = self._luck, self.guard, self.footer
        layout = column(self._header, self._upper, self._lower, *foot, spacing=8)
        layout.setContentsMargins(0, 10, 0, 12)
        layout.setStretchFactor(self._lower, 1)
        self.setLayout(layout)
        self._layouts = layout, upper, lower

    @property
    def answer_field(self) -> Field | None:
        """Returns the open question's text field, if it has one."""
        card = self._card.content
        return card.findChild(Field, "answer-text") if card else None

    @property
    def form(self) -> FormCard | None:
        return self._form.content if isinstance(self._form.content, FormCard) else None

    def open_form(self, form: Form | None) -> None:
        card = FormCard(form) if form else None
        self._form.hold(card)
        self._share_room()
        if card:
            self._upper.verticalScrollBar().setValue(0)
            card.closed.connect(partial(self.open_form, None))
            card.setFocus()
        else:
            self.window().setFocus()

    def _share_room(self) -> None:
        """Shows the parts that are wanted. A form, or a list of threats, takes the guard's room."""
        extras = self._extras_wanted and not self._threats.content
        self._extras.setVisible(extras)
        self.guard.setVisible(extras and self._guard_wanted and not self.form)
        self._lower.setMinimumHeight(_LEAST_SCROLL if self._extras_wanted else 0)
        self.maneuvers.setVisible(self._maneuvers_wanted)
        self._upper.setVisible(bool(self._card.content or self.form or self._maneuvers_wanted))
        self._upper.updateGeometry()

    def toggle_sheet(self) -> None:
        """Shows the inspected figure's sheet whenever no card is open, or stops showing it."""
        self._sheet_wanted = not self._sheet_wanted
        self.refresh()

    @property
    def shows_sheet(self) -> bool:
        controller = self._controller
        deciding = controller.question or controller.card or controller.cast
        return bool(self._sheet_wanted and self._inspected() and not deciding)

    def _inspected(self) -> Figure | None:
        return self._controller.inspected if len(self._controller.selected) < 2 else None

    def _show_sheet(self, figure: Figure) -> None:
        sections = sheet_sections(self._controller.game, figure)
        self._head(self._header, figure, brief=False)
        self._card.show_for(sections, lambda: sheet_card(sections, self._roll))
        self._extras_wanted = False
        self._share_room()

    def _roll(self, action: Action) -> None:
        if action.command:
            self._controller.announce(action.command)

    def refresh(self) -> None:
        # Each part that is shown would otherwise lay the whole dock out again.
        for layout in self._layouts:
            layout.setEnabled(False)
        try:
            self._rebuild()
        finally:
            # Even if a rule has raised, the GM must be able to go on.
            self.footer.refresh()
            for layout in self._layouts:
                layout.setEnabled(True)
                layout.invalidate()

    def _rebuild(self) -> None:
        controller = self._controller
        figure = self._inspected()
        self._maneuvers_wanted = False
        self._show_luck()
        if figure and self.shows_sheet:
            self._show_sheet(figure)
            return
        card = self._open_card()
        busy = card is not None and bool(
            not controller.selection or controller.duel or controller.cast
        )
        # A figure inspected during another's question is shown below the question's card.
        question = controller.question
        aside = bool(figure and question and question.figure not in (None, figure.id))
        # A long card names its figure, and on a small screen needs all the room.
        options = question.options if isinstance(question, Choose) else ()
        long = bool(controller.card or controller.cast) or len(options) > _MOST_UNDER_HEADER
        cramped = long and self.height() < _TALL_ENOUGH
        headed = None if controller.duel else figure
        self._head(self._header, None if aside or cramped else headed, brief=card is not None)
        self._head(self._aside_header, headed if aside else None, brief=card is not None)
        self._card.hold(card or self._idle_card())
        squad = question and len(controller.selected) > 1
        self._aside.hold(squad_card(controller, self.hurt_requested.emit) if squad else None)
        # An open card hides the actions and the guard, unless the GM has selected a figure.
        deciding = busy and bool(
            controller.question or controller.card or controller.cast or controller.duel
        )
        self._extras_wanted = bool(figure or self._aside.content) and not deciding
        self._show_extras(figure if self._extras_wanted else None, quietly=busy)
        self._share_room()

    def _show_luck(self) -> None:
        controller = self._controller
        now = controller.past is None and not controller.card
        offers = latest_luck(controller.fight.history, controller.state) if now else []
        self._luck.show_for(offers, lambda: self._luck_pills(offers) if offers else None)

    def _luck_pills(self, offers: list[LuckOffer]) -> QWidget:
        use = self._controller.use_luck
        pills = [control(f"luck:{o.roll_id}", o.label, partial(use, o)) for o in offers]
        for pill in pills:
            pill.setToolTip(plain_tip("Roll twice more, and keep the luckiest of the three."))
        return as_widget(column(Flow(pills)))

    def _head(self, header: FigureHeader, figure: Figure | None, *, brief: bool) -> None:
        if figure:
            game = self._controller.game
            header.show_figure(game, figure, brief=brief, sheet_open=self.shows_sheet)
        header.setVisible(figure is not None)

    def tab_stops(self) -> list[QWidget]:
        """Returns the dock's focusable controls, from the top down."""
        parts = (
            self._form,
            self._card,
            self.maneuvers,
            self._spells,
            self._actions,
            self._tags,
            self.guard,
            self._luck,
            self.footer,
        )
        inside = (widget for part in parts for widget in part.findChildren(QWidget))
        controls = (widget for widget in inside if widget.window() is self.window())
        return [
            w for w in controls if w.focusPolicy() & Qt.FocusPolicy.TabFocus and not w.focusProxy()
        ]

    def show_threats(self, threats: QWidget | None) -> None:
        """Shows a list of threats in place of the guard, while a figure is dragged."""
        if threats or self._threats.content:
            self._threats.hold(threats)
            self._share_room()

    def _show_extras(self, figure: Figure | None, *, quietly: bool) -> None:
        controller = self._controller
        if figure is None:
            self._guard_wanted = False
            for part in (self._spells, self._actions, self._tags):
                part.hide()
            return
        panel = spell_panel(controller.game, figure) if controller.past is None else None
        self._spells.show_for(
            panel, lambda: spell_list(controller, panel, self.open_form) if panel else None
        )
        actions = dock.actions(controller.game, figure) if controller.past is None else []
        self._actions.show_for(
            actions, lambda: action_pills(actions, self._take) if actions else None
        )
        guards = concentrated_defense.ID in controller.state.rules.options and not figure.out
        self._guard_wanted = guards and not quietly
        if self._guard_wanted:
            self.guard.show_figure(figure.id)
        arranging = controller.selection or controller.state.phase == "setup"
        self._tags.hold(self._tag_pills(figure) if arranging and not quietly else None)

    def _take(self, action: Action) -> None:
        self._controller.take(action.command)

    def _open_card(self) -> QWidget | None:
        """Returns the card of the open question, attack, duel or result, if there is one."""
        controller = self._controller
        if question := controller.question:
            return question_card(controller, question)
        if controller.card:
            return attack_card(controller, controller.card)
        if controller.cast_card:
            return cast_card(controller, controller.cast_card, self.open_form)
        if controller.duel:
            return duel_card(controller, controller.duel, self.open_form)
        if controller.result and controller.past is None and not controller.selection:
            return result_card(controller, controller.result, controller.state)
        return None

    def _idle_card(self) -> QWidget | None:
        """Returns what to show when no card is open, and shows the maneuvers if they apply."""
        controller = self._controller
        state, figure = controller.state, controller.inspected
        if controller.past is not None:
            play_on = partial(controller.play_from, controller.past)
            return _notice(
                "Looking back", "What followed can still be redone.", "Play on from here", play_on
            )
        if len(controller.selected) > 1:
            return squad_card(controller, self.hurt_requested.emit)
        if controller.fight.outdated:
            words = "It was begun under rules that have changed since. Its record stands."
            return _notice("An action is unfinished", words, "Redo it", controller.redo_outdated)
        if state.phase == "setup":
            words = (
                "Drag fighters from the roster, or drop character files on the map. Q and E turn."
            )
            return None if figure else as_widget(titled("Set the scene", words))
        if state.phase == "over":
            export, keep = self.export_requested.emit, self.keep_requested.emit
            rested = state.round > state.began + state.fight_seconds
            fight_on = None if rested else partial(controller.do, StartFight())
            return ending_card(
                ending(state), rest_card(controller, self.open_form), export, keep, fight_on
            )
        layout = column(spacing=10)
        if area := latest_area(controller.fight.history):
            layout.addWidget(area_card(area, state))
        if casting := latest_casting(controller.fight.history):
            layout.addWidget(report_card(casting))
        if len(standing := sides_standing(state)) < 2:
            title = (
                f"Only {standing[0]} is left standing" if standing else "Nobody is left standing"
            )
            if escaped := side_that_escaped(state):
                title = f"{escaped} has got away"
            end = partial(controller.do, EndFight())
            # Once the fight is decided, the main button offers to end it.
            layout.addWidget(
                as_widget(titled(title, ""))
                if controller.decided
                else _notice(title, "", "End the fight", end)
            )
        if state.actor and figure is state.actor and state.actor.out:
            layout.addWidget(text(f"{state.actor.name} is out of the fight.", "muted", 12))
        elif state.actor and figure is state.actor:
            if len(state.turns) > 1:
                interrupted = state[state.turns[-2].figure].name
                layout.addWidget(
                    one_line(f"Interrupting {interrupted}’s turn.", "highlight", bold=True)
                )
            self.maneuvers.show_menus(*offered_maneuvers(controller.game))
            self._maneuvers_wanted = True
        elif state.actor:
            layout.addWidget(text(f"It is {state.actor.name}’s turn. Esc goes back.", "muted", 12))
        return as_widget(layout) if layout.count() else None

    def _tag_pills(self, figure: Figure) -> QWidget:
        menus = (*hand_menus(figure), *tag_menus([figure]))
        pills = menu_pills(menus, self._take, switches_first=True)
        controller = self._controller
        if friends := left_behind(controller.fight.history, controller.state, figure):
            names = listed([f.name for f in friends]) if len(friends) < 6 else known_as(friends)
            enlist = partial(controller.do, Enlist(figures=tuple(f.id for f in friends)))
            words = "Make them player characters too" if friends[1:] else "Make it one too"
            remark = text(f"As a player character, it has left {names}.", "highlight", 12)
            pills.insertLayout(1, column(remark, Flow([control("enlist-side", words, enlist)])))
        if controller.state.phase == "setup":
            copy = partial(controller.do, CopyFigure(figure=figure.id))
            pills.addLayout(Flow([control("copy", "Add a copy", copy)]))
        return as_widget(pills)


def _notice(title: str, words: str, action: str, act: Callable[[], object]) -> QWidget:
    return as_widget(column(titled(title, words), Flow([control("notice", action, act)])))
