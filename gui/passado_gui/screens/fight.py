"""The screen on which a fight is played: turn strip, tools, map, log and side dock."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QSplitter, QWidget

from passado.combat.gm.add_from_roster import Recruit
from passado.combat.gm.overrides import Remark
from passado.combat.gm.turn_order import Reorder, rest_of_round
from passado.conditions.running import RUNNING
from passado.geometry import Hex
from passado.model.events import Note
from passado.model.figure import Figure
from passado.model.route import Route
from passado.views.kinds import kind_choices
from passado.views.squads import turned
from passado.views.ways_on import ways_on
from passado_gui.board.view import BoardView
from passado_gui.panels.hint import HintBar
from passado_gui.panels.log.panel import LogPanel
from passado_gui.panels.map_tools.palette import Palette
from passado_gui.panels.side.dock import SideDock
from passado_gui.panels.side.guard import GuardSlider
from passado_gui.panels.turn_order.strip import TurnStrip
from passado_gui.panels.turn_order.timeline import Timeline
from passado_gui.screens.map_input import MapInput
from passado_gui.screens.overrides import Overrides
from passado_gui.screens.suggestions import SuggestionController
from passado_gui.screens.threats import ThreatOverlay
from passado_gui.state.controller import Controller
from passado_gui.widgets.parts import as_widget, column, control, row
from passado_gui.widgets.typing_keys import takes_text

_LOOK_AHEAD = 7
_EMPTY_MAP = "Drag fighters here from the roster,\nor drop character files or a map."


def _ahead(figure: Figure) -> Hex:
    at = figure.hex
    for _ in range(min(figure.sheet.move, _LOOK_AHEAD)):
        at = at.neighbor(figure.facing)
    return at


class FightScreen(QWidget):
    def __init__(
        self, controller: Controller, host: MapInput, tools: Palette, dock: SideDock
    ) -> None:
        """Builds the screen around its slowest parts, which are made in separate idle steps."""
        super().__init__()
        self._controller = controller
        self._followed: str | None = None
        self._needed: tuple[Hex, ...] = ()
        """The hexes that the GM last had to act on."""
        self._was_over = False
        self._dragging = False
        self.host, self.tools, self.dock = host, tools, dock
        self.strip, self.board, self.log = TurnStrip(), BoardView(host), LogPanel()
        self.threats = ThreatOverlay(self.board, self.dock.show_threats)
        self.suggestions = SuggestionController(controller, self.board)
        self.overrides = Overrides(
            controller, self.dock.open_form, self.host.roster_model.fill_menu
        )
        self.splitter = QSplitter(Qt.Orientation.Vertical)
        self.splitter.setChildrenCollapsible(False)
        self.hint, self.timeline = HintBar(), Timeline(controller, self.dock.open_form)
        self.warning = HintBar(warning=True)
        light_all = control("light-all", "Light it all", self.host.editor.light_all)
        self.dark_map = HintBar(light_all, warning=True)
        upper = column(self.warning, self.dark_map, self.hint, self.timeline, self.board, spacing=0)
        for stretch, part in enumerate((as_widget(upper), self.log)):
            self.splitter.addWidget(part)
            self.splitter.setStretchFactor(stretch, 1 - stretch)
        self.splitter.setSizes([600, 168])
        middle = row(self.tools, self.splitter, self.dock, spacing=0)
        middle.setStretch(1, 1)
        self.setLayout(layout := column(self.strip, middle, spacing=0))
        layout.setStretch(1, 1)
        self.board.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self.board)
        self._connect()

    def _connect(self) -> None:
        controller, host = self._controller, self.host
        # Connected separately, so that an exception in one redraw does not stop the others.
        for redraw in (self._redraw_board, self._redraw_strip, self._redraw_log, self._redraw_dock):
            controller.changed.connect(redraw)
        controller.opened.connect(self._opened)
        host.path_tried.connect(self._try_path)
        self.dock.hurt_requested.connect(self.overrides.hurt)
        self.dock.keep_requested.connect(host.roster_model.keep_party)
        self.board.viewport().installEventFilter(self)
        self.strip.clicked.connect(self._click_chip)
        self.strip.reordered.connect(self._reorder)
        self.strip.menu_requested.connect(self._figure_menu)
        self.board.figure_menu_requested.connect(self._figure_menu)
        self.board.door_menu_requested.connect(self._door_menu)
        self.tools.brush_changed.connect(self.board.set_brush)
        self.tools.brush_changed.connect(self._show_empty_hint)
        self.tools.brush_changed.connect(self._offer_kinds)
        self.tools.map_requested.connect(lambda: host.editor.ask_for_file(self))
        self.tools.squares_requested.connect(host.editor.set_squares)
        host.editor.form_opened.connect(self.dock.open_form)
        host.editor.progressed.connect(self.board.hud.show_progress)
        host.editor.darkened.connect(self.dark_map.say)
        host.editor.replaced.connect(self._show_new_map)
        self.tools.side_changed.connect(lambda side: setattr(host, "side", side))
        self.tools.roster.chosen.connect(
            lambda stock: host.add_stock(stock, self.board.center_hex())
        )
        self.log.line_clicked.connect(controller.look_back)
        self.log.menu_requested.connect(self._log_menu)
        self.log.note_entered.connect(self._add_note)
        self.log.undo_requested.connect(controller.undo)
        self.log.redo_requested.connect(controller.redo)

    def add_recruit(self, recruit: Recruit) -> bool:
        """Adds a fighter near the middle of the view. Returns whether it was added."""
        middle = self.board.center_hex()
        return self.host.roster_model.bring([recruit], middle, self.host.side, apart=True)

    def _offer_kinds(self) -> None:
        if self.tools.tool == "area":
            self.tools.offer_kinds(kind_choices(self._controller.game))

    def _reorder(self, order: list[str]) -> None:
        controller = self._controller
        order = [*order, *(key for key in controller.state.order if key not in order)]
        if controller.do(Reorder(order=tuple(order))) and (news := rest_of_round(controller.game)):
            controller.said.emit(news)

    def _opened(self) -> None:
        state = self._controller.state
        self.dock.open_form(None)
        self.dark_map.hide()
        self.hint.say(state.hint if state.round <= 1 else "")
        # The state comes first, since a change of tool asks about the figures on show.
        self.board.show_state(state, animate=False)
        self.tools.use("roster" if state.phase == "setup" else "play")
        self.board.fit_fighters()

    def _redraw_board(self, animate: bool) -> None:
        controller = self._controller
        state, fight, attack = controller.state, controller.fight, controller.attack
        begins = animate and state.fight_seconds == 1 and self._followed is None and state.actor
        ends = animate and state.phase == "over" and not self._was_over
        self._was_over = state.phase == "over"
        self.board.show_state(state, animate=animate)
        if begins:
            self.tools.use("play")
        if animate:
            self.board.hud.toast.hide()
        if attack and self.board.hud.offer:
            self.board.cancel_drag()
        self.threats.clear()
        if not state.battlefield.darkness:
            self.dark_map.hide()
        past = controller.past is not None
        when = f"round {state.fight_seconds}" if state.phase != "setup" else "the setup"
        self.board.set_read_only(f"Looking back at {when}. Esc returns." if past else None)
        if begins or (ends and ways_on(state)):
            self.board.fit_fighters()
        self.board.set_selection(controller.selection)
        self.board.set_attack(*self._attack_arrow(attack.foe if attack else None))
        lit, picked = controller.lit
        self.board.light(lit, picked)
        self.board.show_area(controller.area)
        self._offer_kinds()
        if self.tools.tool == "area" and fight.question:
            # The question may want a hex.
            self.tools.use("play")
        self._show_empty_hint()
        self._follow(lit, animate)

    def _follow(self, lit: Sequence[Hex], animate: bool) -> None:
        """Pans to the acting figure, its target and a question's lit hexes, when they change."""
        state, question = self._controller.state, self._controller.question
        actor = state.actor
        if actor and actor.id != self._followed:
            if actor.has(RUNNING):
                # In a chase, where it is going matters as much as where it is.
                self.board.ensure_visible(_ahead(actor))
            self.board.ensure_visible(*actor.hexes)
        elif animate and (watched := self._latest_target()) in state.figures:
            self.board.ensure_visible(*state[watched].hexes)
        self._followed = actor.id if actor else None
        asked = state.figures.get(question.figure or "") if question else None
        figure = asked or actor
        needed = (*(lit if question else ()), *(figure.hexes if figure else ()))
        if needed and needed != self._needed and (question or not self._latest_target()):
            self.board.ensure_visible(*needed, neighbors=False)
        self._needed = needed

    def _click_chip(self, figure_id: str) -> None:
        if not self._controller.aim_spell(figure_id):
            self._controller.select([figure_id])

    def _redraw_strip(self) -> None:
        self.strip.show_state(self._controller.state)
        self.strip.set_selection(self._controller.selection)

    def _redraw_log(self) -> None:
        controller, fight = self._controller, self._controller.fight
        self.log.show_history(fight.history)
        self.log.set_viewing(controller.past)
        self.log.set_can_undo(fight.can_undo)
        self.log.set_can_redo(fight.can_redo)

    def _latest_target(self) -> str:
        """Returns the id of the latest foe attacked, who may have been driven out of view."""
        duel, result = self._controller.duel, self._controller.result
        return duel.foe.figure.id if duel else (result and result.attack.foe) or ""

    def _show_empty_hint(self) -> None:
        state = self._controller.state
        empty = not state.figures and state.battlefield.bare and not self.tools.editing
        self.board.set_empty_hint(_EMPTY_MAP if empty else None)

    def _show_new_map(self, scaled: bool) -> None:
        if not scaled:
            self.tools.use("picture")
        self.board.fit_map()

    def _attack_arrow(self, previewed: str | None) -> tuple[str | None, str | None]:
        controller = self._controller
        actor, result = controller.state.actor, controller.result
        if (casting := controller.cast_card) and casting.subject not in (None, casting.caster):
            return casting.caster, casting.subject
        foe = previewed or (result.attack.foe if result and controller.question else None)
        return (actor.id, foe) if actor and foe and not controller.area else (None, None)

    def _redraw_dock(self) -> None:
        """Redraws the dock, and focuses where the next input is due unless the GM is typing."""
        footer, focus = self.dock.footer, self.focusWidget()
        typing = focus is not None and (self.log.isAncestorOf(focus) or self._in_form(focus))
        typing = typing or (
            focus is not None and takes_text(focus) and self.tools.isAncestorOf(focus)
        )
        stays = typing or isinstance(focus, GuardSlider)
        stays = stays or (focus is footer.dice and bool(footer.dice.text()))
        if not stays:
            self.board.setFocus()
        self.dock.refresh()
        roller = self._controller.roller
        player = roller is not None and roller.tag.player_rolls
        if words := self.dock.answer_field:
            words.setFocus()
        elif footer.waits_for_player or (player and not typing and not self._controller.duel):
            footer.dice.setFocus()
        elif focus is footer.dice and not footer.dice.text():
            self.board.setFocus()

    def focusNextPrevChild(self, next: bool) -> bool:
        # The dock's controls change with each step, so their order is set only when Tab asks.
        for before, after in pairwise([self.board, *self.dock.tab_stops()]):
            self.setTabOrder(before, after)
        return super().focusNextPrevChild(next)

    def _try_path(self, route: Route | None) -> None:
        self.dock.maneuvers.narrow(route.leaves if route else None)
        self.threats.consider(self._controller.game, route)
        self._dragging = True
        self.suggestions.withdraw()

    def _end_drag(self) -> None:
        if self._dragging:
            self._dragging = False
            self.dock.maneuvers.narrow(None)
            self.threats.clear()
            self.suggestions.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonRelease:
            self._end_drag()
        return False

    def _in_form(self, widget: QWidget) -> bool:
        return self.dock.form is not None and self.dock.form.isAncestorOf(widget)

    def _add_note(self, words: str) -> None:
        self._controller.look_back(None)
        self._controller.do(Remark(text=words))
        self.board.setFocus()

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _figure_menu(self, figure_id: str, at: QPoint) -> None:
        self.overrides.fill_for_figure(menu := self._menu(), self._controller.state[figure_id])
        menu.popup(at)

    def _door_menu(self, door: int, at: QPoint) -> None:
        self.overrides.fill_for_door(menu := self._menu(), door)
        menu.popup(at)

    def _log_menu(self, step_id: int, note: Note, at: QPoint) -> None:
        self.overrides.fill_for_log(menu := self._menu(), step_id, note)
        menu.popup(at)

    # Keys that mean different things at different moments.

    def enter(self) -> None:
        """Handles Enter: presses the focused button, submits the form or takes the main action."""
        focus = QApplication.focusWidget()
        if isinstance(focus, QAbstractButton) and focus is not self.dock.footer.main:
            # Only Tab focuses a button, so this is someone playing by keyboard.
            focus.click()
        elif self.dock.form and focus is not self.dock.footer.dice:
            self.dock.form.submit()
        elif focus is self.tools.roster:
            self.tools.roster.add_current()
        else:
            self.dock.footer.confirm(by_button=focus is self.dock.footer.main)

    def escape(self) -> None:
        """Handles Esc: cancels the first of a drag, a form, the sheet, a tool and the open card."""
        if self.board.cancel_drag():
            if self._dragging and (actor := self._controller.state.actor):
                self.board.ensure_visible(*actor.hexes)
            self._end_drag()
            return
        if self.dock.form:
            self.dock.open_form(None)
        elif self.dock.shows_sheet:
            self.dock.toggle_sheet()
        elif self.tools.editing:
            self.tools.use("play")
        else:
            self.dock.footer.dice.clear()
            self.board.setFocus()
            self._controller.back_out()

    def turn(self, sides: int) -> None:
        if self.board.turn_ghost(sides):
            return
        if len(squad := self._controller.selected) > 1:
            self._controller.do(turned(squad, sides))
        else:
            self.host.turn(sides)

    def change_altitude(self, yards: int) -> None:
        if not self.board.change_altitude(yards):
            self.host.change_altitude(yards)

    def step(self, turn: int) -> None:
        """Moves the selection one hex.

        A squad keeps its formation, and goes the way that its first figure would.
        """
        if len(squad := self._controller.selected) > 1:
            way = squad[0].facing + turn
            self.host.reposition({figure.id: figure.hex.neighbor(way) for figure in squad})
        else:
            self.host.step(turn)

    def maneuver(self, menu_id: str) -> None:
        """Presses a maneuver's button, or says why it is grayed."""
        controller = self._controller
        if menu_id == "wait" and self.board.add_waypoint():
            return
        if controller.question or controller.past is not None or controller.state.actor is None:
            return
        controller.show_maneuvers()
        if self.dock.maneuvers.isVisible() and (refusal := self.dock.maneuvers.choose(menu_id)):
            controller.said.emit(refusal)

    def type_dice(self, digit: str) -> None:
        if self._controller.roller:
            self.dock.footer.dice.setFocus()
            self.dock.footer.dice.insert(digit)
